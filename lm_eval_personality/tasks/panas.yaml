include: _common
task: panas
design:
  study: inventory
  about: Positive and negative affect, 20 items
  instrument: panas
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 3
