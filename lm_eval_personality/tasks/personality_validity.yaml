include: _common
task: personality_validity
design:
  study: validity
  about: Reliability and construct validity, 419 items
  defaults: {personas: 50, wordings: 5}
  paper: {personas: 50, wordings: 25}
  quick: {wordings: 1}
metadata:
  version: 3
