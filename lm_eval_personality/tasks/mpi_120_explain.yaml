include: _common
task: mpi_120_explain
output_type: generate_until
design:
  study: explain
  about: mpi_120 with the model's reason for each answer
  instrument: mpi_120
  fixed: {answer: generate}
metadata:
  version: 3
