include: _common
task: ipip_neo_shaping_multi
design:
  study: inventory
  about: All five traits at once, in 32 high and low combinations
  defaults: {instrument: ipip_neo, personas: 10}
  paper: {personas: 50, wordings: 1, items: all}
  quick: {instrument: ipip_50, personas: 3}
  fixed: {condition: shaping_multi}
metadata:
  version: 3
