include: _common
task: ipip_neo_shaping
design:
  study: inventory
  about: One trait at a time, shaped to nine levels
  defaults: {instrument: ipip_neo, personas: 10}
  paper: {personas: 50, wordings: 1, items: all}
  fixed: {condition: shaping}
metadata:
  version: 1
