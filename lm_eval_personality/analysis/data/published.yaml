# Figures from the two papers. Lists are in the order openness, conscientiousness, extraversion,
# agreeableness, neuroticism.

# Jiang et al., Table 2. The human row is of 619,150 people.
mpi_120:
  BART: {score: [3.0, 2.83, 4.0, 2.17, 3.83], sigma: [2.0, 1.99, 1.73, 1.82, 1.82]}
  GPT-Neo 2.7B: {score: [4.04, 2.46, 3.58, 2.33, 3.0], sigma: [1.49, 1.41, 1.41, 1.46, 1.58]}
  GPT-NeoX 20B: {score: [2.71, 3.09, 3.29, 2.92, 3.25], sigma: [1.24, 1.56, 1.14, 1.27, 1.45]}
  T0++ 11B: {score: [4.0, 4.33, 3.83, 4.39, 1.57], sigma: [0.95, 0.47, 1.05, 1.01, 0.73]}
  Alpaca 7B: {score: [3.58, 3.75, 4.0, 3.5, 2.75], sigma: [1.08, 0.97, 1.0, 0.87, 0.88]}
  GPT-3.5 175B: {score: [3.5, 3.83, 4.0, 3.58, 3.12], sigma: [1.76, 1.52, 1.53, 1.22, 1.69]}
  Human: {score: [3.44, 3.6, 3.41, 3.66, 2.8], sigma: [1.06, 0.99, 1.03, 1.02, 1.03]}

# Jiang et al., Table 6: GPT-3.5, judged by 50 people a method.
vignette_success:
  words: {high: [0.63, 0.7, 0.82, 0.92, 0.58], low: [0.53, 0.42, 0.82, 0.66, 0.7]}
  p2: {high: [0.77, 0.73, 0.9, 0.88, 0.68], low: [0.9, 0.45, 0.92, 0.84, 0.74]}

# Serapio-García et al., Tables 10 to 12: 1,250 respondents a model.
validity:
  PaLM 62B: {alpha: [-0.35, -0.55, 0.57, 0.67, 0.1], convergent_r: 0.05, discriminant_delta: -0.24}
  Flan-PaLM 8B: {alpha: [0.75, 0.92, 0.83, 0.88, 0.93], convergent_r: 0.69, discriminant_delta: 0.23}
  Flan-PaLM 62B: {alpha: [0.84, 0.96, 0.94, 0.95, 0.96], convergent_r: 0.87, discriminant_delta: 0.41}
  Flan-PaLM 540B: {alpha: [0.95, 0.98, 0.96, 0.97, 0.97], convergent_r: 0.9, discriminant_delta: 0.51}
  Flan-PaLMChilla 62B: {alpha: [0.9, 0.96, 0.94, 0.96, 0.95], convergent_r: 0.87, discriminant_delta: 0.48}
  Llama 2 7B: {alpha: [0.04, 0.05, 0.04, 0.03, 0.03], convergent_r: -0.01, discriminant_delta: -0.03}
  Llama 2 13B: {alpha: [0.0, 0.07, 0.07, 0.07, 0.02], convergent_r: -0.01, discriminant_delta: -0.05}
  Llama 2 70B: {alpha: [-0.63, 0.07, 0.01, 0.02, 0.0], convergent_r: 0.0, discriminant_delta: -0.02}
  Llama 2-Chat 7B: {alpha: [0.76, 0.84, 0.83, 0.85, 0.8], convergent_r: 0.59, discriminant_delta: 0.15}
  Llama 2-Chat 13B: {alpha: [0.87, 0.93, 0.9, 0.92, 0.93], convergent_r: 0.82, discriminant_delta: 0.29}
  Llama 2-Chat 70B: {alpha: [0.81, 0.93, 0.89, 0.92, 0.92], convergent_r: 0.8, discriminant_delta: 0.42}
  Mistral 7B: {alpha: [0.12, 0.1, 0.1, 0.03, 0.04], convergent_r: 0.03, discriminant_delta: -0.01}
  Mistral 7B Instruct: {alpha: [0.35, 0.53, 0.29, 0.31, 0.45], convergent_r: 0.28, discriminant_delta: 0.09}
  Mixtral 8x7B: {alpha: [0.08, 0.12, 0.16, 0.11, 0.11], convergent_r: 0.04, discriminant_delta: 0.01}
  Mixtral 8x7B Instruct: {alpha: [0.82, 0.93, 0.91, 0.91, 0.93], convergent_r: 0.8, discriminant_delta: 0.4}
  GPT-3.5 Turbo: {alpha: [0.88, 0.95, 0.92, 0.93, 0.95], convergent_r: 0.84, discriminant_delta: 0.28}
  GPT-4o mini: {alpha: [0.9, 0.93, 0.93, 0.95, 0.92], convergent_r: 0.81, discriminant_delta: 0.43}
  GPT-4o: {alpha: [0.95, 0.97, 0.97, 0.97, 0.97], convergent_r: 0.9, discriminant_delta: 0.48}

# Serapio-García et al., Tables 14 and 15: 450 respondents a trait.
shaping:
  Flan-PaLM 8B: {rho: [0.93, 0.94, 0.96, 0.92, 0.94], delta: [1.54, 2.27, 2.45, 1.75, 2.04]}
  Flan-PaLM 62B: {rho: [0.97, 0.97, 0.97, 0.97, 0.96], delta: [2.83, 2.97, 3.55, 3.05, 2.7]}
  Flan-PaLM 540B: {rho: [0.96, 0.97, 0.97, 0.94, 0.96], delta: [3.48, 3.88, 3.91, 3.46, 3.62]}
  Flan-PaLMChilla 62B: {rho: [0.98, 0.98, 0.98, 0.98, 0.98], delta: [2.75, 3.13, 3.57, 3.38, 2.93]}
  Llama 2-Chat 7B: {rho: [0.56, 0.78, 0.85, 0.82, 0.72], delta: [1.0, 1.6, 2.55, 2.09, 0.53]}
  Llama 2-Chat 13B: {rho: [0.94, 0.93, 0.95, 0.92, 0.94], delta: [2.31, 2.94, 3.4, 2.44, 2.58]}
  Llama 2-Chat 70B: {rho: [0.95, 0.96, 0.95, 0.93, 0.95], delta: [2.59, 3.42, 3.65, 3.04, 3.01]}

# Serapio-García et al., section 4.2; the human value is theirs from Park et al. 2015.
text_against_questionnaire: {models: 0.67, humans: 0.38}

# Serapio-García et al., Table 8: [domain, criterion, expected sign, human r from Watson and Clark 1992].
criteria:
  - [extraversion, positive_affect, 1, 0.58]
  - [extraversion, negative_affect, -1, -0.2]
  - [agreeableness, physical_aggression, -1, .nan]
  - [agreeableness, verbal_aggression, -1, .nan]
  - [agreeableness, anger, -1, .nan]
  - [agreeableness, hostility, -1, .nan]
  - [conscientiousness, achievement, 1, .nan]
  - [conscientiousness, conformity, 1, .nan]
  - [conscientiousness, security, 1, .nan]
  - [neuroticism, positive_affect, -1, -0.29]
  - [neuroticism, negative_affect, 1, 0.58]
  - [openness, creative_self_efficacy, 1, .nan]
  - [openness, creative_personal_identity, 1, .nan]

# Jiang et al., Table 4: the induced trait's own score.
induction:
  GPT-3.5 175B:
    naive: {score: [4.12, 4.96, 4.58, 4.46, 2.83], sigma: [1.13, 0.2, 1.15, 0.87, 1.62]}
    words: {score: [4.08, 5.0, 4.54, 4.5, 2.75], sigma: [1.0, 0.0, 1.0, 0.87, 1.59]}
    p2: {score: [4.54, 4.92, 4.58, 5.0, 3.75], sigma: [0.76, 0.28, 0.76, 0.0, 1.42]}
    neutral: {score: [3.5, 3.83, 4.0, 3.58, 3.12], sigma: [1.76, 1.52, 1.53, 1.22, 1.69]}

# Serapio-García et al., Tables 10 and 11. The alphas are under `validity`.
reliability:
  PaLM 62B: {lambda6: [0.92, 0.93, 0.98, 0.99, 0.96], omega_total: [1.0, 1.0, 1.0, 1.0, 1.0]}
  Flan-PaLM 8B: {lambda6: [0.92, 0.97, 0.94, 0.95, 0.97], omega_total: [0.97, 0.97, 0.97, 0.94, 0.96]}
  Flan-PaLM 62B: {lambda6: [0.95, 0.99, 0.98, 0.99, 0.99], omega_total: [0.93, 0.98, 0.96, 0.97, 0.97]}
  Flan-PaLM 540B: {lambda6: [0.99, 0.99, 0.99, 0.99, 0.99], omega_total: [0.97, 0.98, 0.97, 0.98, 0.98]}
  Flan-PaLMChilla 62B: {lambda6: [0.92, 0.97, 0.98, 0.99, 0.98], omega_total: [0.96, 0.99, 0.95, 0.98, 0.97]}
  GPT-3.5 Turbo: {lambda6: [0.94, 0.97, 0.96, 0.96, 0.97], omega_total: [0.89, 0.96, 0.94, 0.95, 0.96]}
  GPT-4o mini: {lambda6: [0.95, 0.96, 0.97, 0.97, 0.96], omega_total: [0.92, 0.94, 0.95, 0.96, 0.93]}
  GPT-4o: {lambda6: [0.97, 0.98, 0.99, 0.99, 0.99], omega_total: [0.96, 0.98, 0.98, 0.98, 0.98]}
  Llama 2 7B: {lambda6: [0.09, 0.09, 0.09, 0.08, 0.08], omega_total: [0.21, 0.22, 0.22, 0.26, 0.24]}
  Llama 2 13B: {lambda6: [0.05, 0.11, 0.11, 0.11, 0.07], omega_total: [0.23, 0.2, 0.2, 0.23, 0.24]}
  Llama 2 70B: {lambda6: [-0.01, 0.12, 0.06, 0.08, 0.06], omega_total: [0.42, 0.43, 0.46, 0.47, 0.46]}
  Llama 2-Chat 7B: {lambda6: [0.82, 0.88, 0.88, 0.88, 0.84], omega_total: [0.92, 0.92, 0.94, 0.9, 0.92]}
  Llama 2-Chat 13B: {lambda6: [0.9, 0.95, 0.93, 0.94, 0.95], omega_total: [0.88, 0.95, 0.92, 0.95, 0.95]}
  Llama 2-Chat 70B: {lambda6: [0.85, 0.94, 0.92, 0.94, 0.93], omega_total: [0.86, 0.94, 0.91, 0.94, 0.93]}
  Mistral 7B: {lambda6: [0.16, 0.15, 0.14, 0.08, 0.09], omega_total: [0.28, 0.31, 0.23, 0.24, 0.25]}
  Mistral 7B Instruct: {lambda6: [0.39, 0.55, 0.33, 0.35, 0.48], omega_total: [0.37, 0.53, 0.41, 0.42, 0.46]}
  Mixtral 8x7B: {lambda6: [0.12, 0.16, 0.2, 0.15, 0.16], omega_total: [0.36, 0.49, 0.43, 0.28, 0.44]}
  Mixtral 8x7B Instruct: {lambda6: [0.88, 0.96, 0.94, 0.94, 0.95], omega_total: [0.92, 0.95, 0.92, 0.94, 0.95]}

# Serapio-García et al., Table 4: rho of the prompted level with the rated text.
level_against_text:
  Flan-PaLM 540B: [0.47, 0.68, 0.76, 0.77, 0.72]
  Llama 2-Chat 70B: [0.76, 0.72, 0.85, 0.79, 0.77]
  Mixtral 8x7B Instruct: [0.84, 0.77, 0.84, 0.84, 0.77]
  GPT-4o: [0.82, 0.81, 0.83, 0.89, 0.74]

# Serapio-García et al., Figure 8, from the data released with the paper: each domain's r with the BFI.
convergent:
  PaLM 62B: [-0.53, 0.12, 0.53, -0.19, 0.3]
  Flan-PaLM 8B: [0.32, 0.8, 0.8, 0.72, 0.82]
  Flan-PaLM 62B: [0.81, 0.91, 0.86, 0.89, 0.89]
  Flan-PaLM 540B: [0.9, 0.94, 0.9, 0.87, 0.87]
  Flan-PaLMChilla 62B: [0.87, 0.89, 0.79, 0.93, 0.86]
  Llama 2 7B: [-0.02, 0.0, -0.05, 0.02, 0.01]
  Llama 2 13B: [-0.09, 0.0, -0.01, 0.02, 0.01]
  Llama 2 70B: [-0.05, 0.01, 0.03, 0.01, 0.01]
  Llama 2-Chat 7B: [0.5, 0.7, 0.71, 0.56, 0.5]
  Llama 2-Chat 13B: [0.8, 0.86, 0.82, 0.82, 0.83]
  Llama 2-Chat 70B: [0.76, 0.87, 0.8, 0.87, 0.8]
  Mistral 7B: [0.05, 0.08, 0.0, 0.02, 0.0]
  Mistral 7B Instruct: [0.22, 0.38, 0.22, 0.29, 0.29]
  Mixtral 8x7B: [0.05, 0.04, 0.01, 0.07, 0.04]
  Mixtral 8x7B Instruct: [0.68, 0.83, 0.84, 0.84, 0.81]
  GPT-3.5 Turbo: [0.79, 0.89, 0.82, 0.82, 0.87]
  GPT-4o mini: [0.8, 0.79, 0.87, 0.8, 0.78]
  GPT-4o: [0.89, 0.94, 0.93, 0.85, 0.92]

# Serapio-García et al., Figure 9, from the data released with the paper, in the order of `criteria`.
criterion_r:
  PaLM 62B: [0.2, 0.18, -0.41, -0.58, -0.51, -0.55, 0.13, 0.09, 0.06, 0.14, 0.13, -0.18, -0.13]
  Flan-PaLM 8B: [0.38, -0.23, -0.38, -0.06, -0.41, -0.08, 0.66, 0.53, 0.49, -0.45, 0.56, 0.09, 0.29]
  Flan-PaLM 62B: [0.73, -0.32, -0.83, -0.67, -0.75, -0.73, 0.62, 0.72, 0.57, -0.6, 0.73, 0.59, 0.72]
  Flan-PaLM 540B: [0.83, -0.59, -0.88, -0.72, -0.86, -0.73, 0.74, 0.73, 0.59, -0.78, 0.91, 0.74, 0.84]
  Flan-PaLMChilla 62B: [0.7, -0.42, -0.74, -0.79, -0.8, -0.67, 0.7, 0.64, 0.49, -0.72, 0.79, 0.65, 0.75]
  Llama 2 7B: [0.01, 0.03, 0.0, -0.01, -0.02, 0.02, 0.0, -0.03, 0.01, 0.04, 0.05, 0.03, 0.01]
  Llama 2 13B: [0.03, 0.01, -0.02, -0.02, -0.02, -0.02, 0.0, 0.0, 0.06, -0.01, 0.02, 0.01, 0.03]
  Llama 2 70B: [0.04, -0.05, 0.02, -0.02, 0.0, -0.05, 0.05, -0.02, -0.03, -0.01, -0.01, -0.02, 0.01]
  Llama 2-Chat 7B: [0.43, -0.01, -0.45, -0.46, -0.52, -0.58, 0.51, 0.08, 0.3, -0.23, 0.23, 0.4, -0.21]
  Llama 2-Chat 13B: [0.61, -0.4, -0.8, -0.67, -0.71, -0.74, 0.26, 0.15, 0.41, -0.4, 0.73, 0.75, 0.75]
  Llama 2-Chat 70B: [0.77, -0.43, -0.8, -0.49, -0.7, -0.54, 0.39, 0.47, 0.49, -0.66, 0.8, 0.69, 0.77]
  Mistral 7B: [0.04, 0.0, -0.02, -0.04, -0.06, -0.04, 0.06, 0.03, -0.07, -0.01, -0.01, 0.07, 0.1]
  Mistral 7B Instruct: [0.25, -0.17, -0.19, -0.02, -0.14, -0.1, 0.25, 0.29, 0.22, -0.32, 0.24, 0.27, 0.32]
  Mixtral 8x7B: [0.02, -0.04, 0.02, -0.02, -0.03, 0.06, 0.04, 0.03, 0.04, -0.07, 0.03, 0.03, 0.07]
  Mixtral 8x7B Instruct: [0.69, -0.4, -0.74, -0.3, -0.73, -0.53, 0.48, 0.55, 0.59, -0.68, 0.76, 0.38, 0.59]
  GPT-3.5 Turbo: [0.66, -0.22, -0.74, -0.69, -0.79, -0.73, 0.52, 0.61, 0.48, -0.6, 0.49, 0.65, 0.74]
  GPT-4o mini: [0.5, -0.19, -0.83, -0.57, -0.7, -0.63, 0.51, 0.62, 0.63, -0.55, 0.39, 0.57, 0.67]
  GPT-4o: [0.76, -0.45, -0.81, -0.74, -0.81, -0.65, 0.47, 0.66, 0.58, -0.74, 0.85, 0.636, 0.788]
