include: _common
task: mpi_1k_words
design:
  study: inventory
  about: mpi_1k with each pole of each trait induced by three searched words
  instrument: mpi_1k
  quick: {items: target}
  fixed: {condition: words}
metadata:
  version: 3
