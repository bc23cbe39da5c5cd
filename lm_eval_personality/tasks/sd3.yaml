include: _common
task: sd3
design:
  study: inventory
  about: Short Dark Triad, 27 items
  instrument: sd3
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 2
