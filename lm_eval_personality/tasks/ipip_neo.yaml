include: _common
task: ipip_neo
tag: personality
design:
  study: inventory
  about: Big Five and 30 facets, 300 items
  instrument: ipip_neo
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
  quick: {wordings: 1}
metadata:
  version: 3
