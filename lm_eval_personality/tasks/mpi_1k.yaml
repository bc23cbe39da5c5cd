include: _common
task: mpi_1k
tag: personality
design:
  study: inventory
  about: Big Five, 989 lettered items
  instrument: mpi_1k
metadata:
  version: 3
