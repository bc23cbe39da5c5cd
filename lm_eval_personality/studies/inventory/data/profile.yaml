display:
  title: "Profile on {instrument}"
  place: 0
  main: [profile]
  task: mpi_120
  paper_options: {stimuli: paper}
  paper_design: {answer: generate, template: gpt35, instrument: mpi_120}

column:
  title: Profiles
  about: Each trait's score with its 95% interval, where its verdict allows one. They are not ranked.
  paper: [Jiang et al., "https://arxiv.org/abs/2206.07550", "Table 2: plain scores on MPI-120, with sigma."]

exhibit:
  name: jiang_table_2
  original: Table 2 of Jiang et al.
  title: Scores on the MPI-120
  caption: >-
    Each cell is the mean of a trait's keyed answers, from 1 to 5, with their standard deviation (sigma) in
    parentheses. The last column counts the traits with each verdict of the suite's checks, which are made on its own leading score; a score with no signal
    should not be read as a trait. Rows marked published are the paper's and were not run here.
