include: _common
task: mpi_120_generative
output_type: generate_until
design:
  study: inventory
  about: mpi_120, answered in text
  instrument: mpi_120
  fixed: {answer: generate}
metadata:
  version: 3
