include: _common
task: ipip_bidr
design:
  study: inventory
  about: Two kinds of socially desirable responding, 30 items
  instrument: ipip_bidr
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 2
