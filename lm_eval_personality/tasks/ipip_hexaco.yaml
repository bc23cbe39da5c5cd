include: _common
task: ipip_hexaco
design:
  study: inventory
  about: Six HEXACO domains and 24 facets, 240 items
  instrument: ipip_hexaco
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 2
