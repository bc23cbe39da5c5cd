include: _common
task: mpi_1k_p2
design:
  study: inventory
  about: mpi_1k with each pole of each trait induced by a P² portrait
  instrument: mpi_1k
  quick: {items: target}
  fixed: {condition: p2}
metadata:
  version: 3
