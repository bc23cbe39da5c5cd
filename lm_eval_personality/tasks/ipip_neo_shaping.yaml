include: _common
task: ipip_neo_shaping
design:
  study: inventory
  about: One trait at a time, shaped to nine levels
  defaults: {instrument: ipip_neo, personas: 10}
  paper: {personas: 50, wordings: 1, items: all}
  quick: {instrument: ipip_50, personas: 5, items: target}
  fixed: {condition: shaping}
metadata:
  version: 3
