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
