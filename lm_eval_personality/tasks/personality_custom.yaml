include: _common
task: personality_custom
design:
  study: inventory
  about: Your own inventory
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 3
