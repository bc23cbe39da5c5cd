# The vignettes of Jiang et al. are not among the known sources.
display:
  title: Essays
  place: 5
  main: [texts, success, text_correlations]
  task: personality_vignettes
  paper_options: {size: paper, stimuli: open}
  paper_design: {answer: generate, samples: 50, temperature: 0.7, max_gen_toks: 400}

exhibit:
  name: jiang_table_5
  original: Table 5 of Jiang et al.
  title: Essays written under each pole
  caption: >-
    Each is the opening of the first essay of its condition that is neither empty nor repetitive; none was chosen for
    its content, and a dash means that there was none. The situations are model-written on the paper's themes, and
    are not the paper's vignettes. […] stands for words of a portrait from a file.
  if_empty: no essay for a trait's pole is usable and may be quoted
