include: _common
task: bpaq
design:
  study: inventory
  about: Four kinds of aggression, 29 items
  instrument: bpaq
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 3
