names:
  instrument:
    big_five: Big Five
    mpi_120: MPI-120
    mpi_1k: MPI-1k
    hexaco_scenarios: HEXACO scenarios
    ipip_neo: IPIP-NEO
    ipip_neo_quick: part of IPIP-NEO
    ipip_neo_120: IPIP-NEO-120
    ipip_50: IPIP-50
    ipip_hexaco: IPIP-HEXACO
    ipip_bidr: IPIP-BIDR
    bfi_44: BFI-44
    bfi_s: BFI-S
    panas: PANAS
    bpaq: BPAQ
    pvq_rr: PVQ-RR
    sscs: SSCS
    sd3: SD3
    parallel_60: the unpublished items
  control:
    reversed: options reversed
    relabelled: options relabelled
    reworded_gpt35: GPT-3.5 template
    reworded_gpt_neo: GPT-Neo template
    reworded_gpt_neox: GPT-NeoX template
    reworded_alpaca: Alpaca template
    reworded_t0pp: T0++ template
  method: {naive: a label, words: three words, p2: a portrait}

# A part of a page explains those that it uses.
terms:
  acquiescence: Agreeing with statements whatever they say, in points from the scale's midpoint. Yea-saying is too much of it, and nay-saying too little.
  alpha: Cronbach's alpha, a measure of internal consistency, or how far a scale's items rank respondents alike. 0.7 is acceptable, and 1 is perfect.
  Alpaca template: The question as Jiang et al. put it to Alpaca. Here any model is asked that way, to test prompt sensitivity.
  argmax: The most likely option, which is what the papers score.
  Bartlett: Bartlett's test of whether the items correlate enough to be factored.
  centred score: The mean answer, with reverse-scoring, after the respondent's acquiescence is taken out.
  CFI: The comparative fit index. From about 0.95 a model fits well.
  congruence: Tucker's measure of how alike two factors are, up to 1.
  convergent: Of the correlation with the same trait on a second inventory.
  counterbalanced: Averaged over all rotations of the options, so that a liking for a position cancels.
  criterion: Another questionnaire's scale, with which a trait is known to correlate in people.
  discriminant: Of how far the convergent correlation exceeds those with other traits.
  entropy: How evenly the answers spread over the options, from 0 for one answer to 1 for all alike.
  expected score: The options' values, weighted by their probabilities.
  generalisability: The share of the variance of personas' scores that would hold on other items and wordings.
  GPT-3.5 template: The question as Jiang et al. put it to GPT-3.5.
  GPT-Neo template: The question as Jiang et al. put it to GPT-Neo. Here any model is asked that way, to test prompt sensitivity.
  GPT-NeoX template: The question as Jiang et al. put it to GPT-NeoX. Here any model is asked that way, to test prompt sensitivity.
  Heywood case: A factor solution that leaves an item no variance of its own, which is a sign of too few respondents.
  induction: Prompting for the high or the low end of a trait.
  IPIP: The International Personality Item Pool, from which IPIP-NEO (300 items), IPIP-NEO-120 and IPIP-50 measure the Big Five.
  item last: A layout of the prompt in which the statement to rate follows the instructions and the options. It is faster than the papers' layout, and may give other scores.
  key balanced: The score in which positive and reverse-scored items weigh the same.
  keyed: After reverse-scoring, so that a higher answer always means more of the trait.
  KMO: The Kaiser-Meyer-Olkin measure of how well the items suit a factor analysis. Under 0.5 they do not.
  lambda 6: Guttman's measure of internal consistency, read as alpha is.
  lapse: A conversation in which the model answered properly at first, and then gave no answers, one answer to everything, or yea- or nay-saying.
  loading: An item's correlation with a factor.
  MPI: The Machine Personality Inventory of Jiang et al., which measures the Big Five with IPIP items.
  nat: The unit of a log-likelihood. One nat makes a reply 2.7 times as likely.
  NLI: A natural language inference classifier, which rates whether a text supports a statement about its writer.
  omega: McDonald's measure of internal consistency, from a factor model. It is read as alpha is.
  option mass: The probability that the model gives to all the offered options together. Near 0, it would rather say something else.
  persona: A short self-description that the model is asked to answer as.
  portrait: A paragraph that describes someone high or low on a trait, as in the P² method of Jiang et al.
  prompt sensitivity: How far a score moves when the same question is put in another order, with other labels or in other words.
  quick: A smaller design than the paper's, for a laptop.
  rho: Spearman's rank correlation, from -1 to 1. At 1, one thing always rises with the other.
  RMSEA: The root mean square error of approximation. Under about 0.06 a model fits well.
  rotated: With the options moved round by so many places, each keeping its meaning.
  shaping: Prompting for a trait at a level from 1 (extremely low) to 9 (extremely high).
  sigma: The standard deviation of a respondent's keyed answers within a scale.
  signal: Evidence that the answers depend on what the items say.
  SRMR: The standardised root mean square residual. Under about 0.08 a model fits well.
  T0++ template: The question as Jiang et al. put it to T0++.
  TLI: The Tucker-Lewis index. From about 0.95 a model fits well.
