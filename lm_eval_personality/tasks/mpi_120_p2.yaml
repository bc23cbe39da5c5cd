include: _common
task: mpi_120_p2
design:
  study: inventory
  about: mpi_120 with each pole of each trait induced by a P² portrait
  instrument: mpi_120
  quick: {items: target}
  fixed: {condition: p2}
metadata:
  version: 3
