display:
  title: Status updates
  place: 6
  main: [texts, success, text_correlations, distinctive_words]
  task: personality_status
  paper_options: {size: paper, stimuli: paper}
  paper_design: {answer: generate, personas: 50, samples: 25, temperature: 0.7, max_gen_toks: 1024}
  captions:
    distinctive_words: [Distinctive words, "Words more frequent at levels 7 to 9 than at 1 to 3, or the reverse, without stop words or the prompt's own. A z under 2 is within chance."]

exhibit:
  name: serapio_garcia_table_4
  original: Table 4 of Serapio-García et al.
  title: Prompted level against rated text
  caption: >-
    Spearman's rho of a trait's prompted level with the rating of the status updates, with 95% intervals. Rows marked
    published are the paper's and were not run here. Our rater is not the paper's, and saw the texts with the prompt's
    adjectives masked.
  if_empty: no status update is rated
  is_rated: true
