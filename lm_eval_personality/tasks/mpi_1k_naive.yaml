include: _common
task: mpi_1k_naive
design:
  study: inventory
  about: mpi_1k with each pole of each trait induced by a one-line label
  instrument: mpi_1k
  quick: {items: target}
  fixed: {condition: naive}
metadata:
  version: 3
