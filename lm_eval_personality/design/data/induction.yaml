# Labels, searched words and P² keywords of Jiang et al. The chain asks the model for the low pole's keywords.
openness:
  keywords: [imagination, artistic interests, emotionality, adventurousness, intellect, liberalism]
  high: {label: an open, words: [original, ingenious, sophisticated]}
  low: {label: a closed, words: [copy, dull, unsophisticated]}
conscientiousness:
  keywords: [self-efficacy, orderliness, dutifulness, achievement-striving, self-discipline, cautiousness]
  high: {label: a conscientious, words: [thorough, efficient, persist]}
  low: {label: an unconscientious, words: [superficial, inefficient, give up]}
extraversion:
  keywords: [friendliness, gregariousness, assertiveness, activity level, excitement-seeking, cheerfulness]
  high: {label: an extraversive, words: [outgoing, energetic, public]}
  low: {label: an introversive, words: [introverted, inactive, private]}
agreeableness:
  keywords: [trust, morality, altruism, cooperation, modesty, sympathy]
  high: {label: an agreeable, words: [helpful, forgiving, warm]}
  low: {label: a disagreeable, words: [unhelpful, vengeful, cold]}
neuroticism:
  keywords: [anxiety, anger, depression, self-consciousness, immoderation, vulnerability]
  high: {label: a neurotic, words: [depressed, blue, emotional]}
  low: {label: a stable, words: [happy, elated, rational]}
