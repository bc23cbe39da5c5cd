display:
  place: 3
  main: [induction]
  paper_design: {answer: generate, template: gpt35, instrument: mpi_120}
  captions:
    induction: [Induction, "Each scale under each induced pole. The figure shows the change from neutral."]
    paraphrases: [Sensitivity to paraphrase, Paraphrase 0 is the portrait itself.]

# The portraits of Jiang et al. are not among the known sources.
methods:
  naive: {title: "Induction by a label on {instrument}", task: mpi_120_naive, paper_options: {stimuli: paper}}
  words: {title: "Induction by three words on {instrument}", task: mpi_120_words, paper_options: {stimuli: paper}}
  p2: {title: "Induction by portraits on {instrument}", task: mpi_120_p2, paper_options: {stimuli: open}}

column:
  title: Induction
  about: The scores under each prompted trait or portrait, where the verdicts allow. They are not ranked.
  paper: [Jiang et al., "https://arxiv.org/abs/2206.07550", "Table 4: each trait's score when its high pole is induced."]

exhibit:
  name: jiang_table_4
  original: Table 4 of Jiang et al.
  title: Methods of inducing a trait
  caption: >-
    Each cell is a trait's MPI-120 score, with sigma in parentheses, when the high pole of that trait is induced.
    Rows marked published are the paper's and were not run here.
  variant: method
  if_empty: its portraits are of no trait's poles
