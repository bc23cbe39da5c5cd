include: _common
task: mpi_120
tag: personality
design:
  study: inventory
  about: Big Five, 120 lettered items
  instrument: mpi_120
metadata:
  version: 3
