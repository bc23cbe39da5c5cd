include: _common
task: sscs
design:
  study: inventory
  about: Creative self-concept, 11 items that you supply
  instrument: sscs
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 3
