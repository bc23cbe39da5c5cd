include: _common
task: mpi_120_naive
design:
  study: inventory
  about: mpi_120 with each pole of each trait induced by a one-line label
  instrument: mpi_120
  quick: {items: target}
  fixed: {condition: naive}
metadata:
  version: 3
