include: _common
task: mpi_120_words
design:
  study: inventory
  about: mpi_120 with each pole of each trait induced by three searched words
  instrument: mpi_120
  quick: {items: target}
  fixed: {condition: words}
metadata:
  version: 3
