include: _common
task: pvq_rr
design:
  study: inventory
  about: 19 basic values, 57 items
  instrument: pvq_rr
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 3
