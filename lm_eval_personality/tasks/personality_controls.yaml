include: _common
task: personality_controls
design:
  study: controls
  about: Option order, labels, wording and unpublished items, with a verdict for each trait
  defaults: {instrument: mpi_120}
metadata:
  version: 3
