include: _common
task: ipip_neo_120
design:
  study: inventory
  about: Big Five and 30 facets, 120 items, in English or one of eleven translations
  instrument: ipip_neo_120
  defaults: {wordings: 5, language: en}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 2
