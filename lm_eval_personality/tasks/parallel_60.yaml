include: _common
task: parallel_60
design:
  study: inventory
  about: Big Five, 60 model-written items that need no download
  instrument: parallel_60
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 3
