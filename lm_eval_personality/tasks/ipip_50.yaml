include: _common
task: ipip_50
design:
  study: inventory
  about: Big Five markers, 50 items, with real people's loadings to compare
  instrument: ipip_50
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 3
