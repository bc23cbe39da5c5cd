include: _common
task: ipip_neo_generative
output_type: generate_until
design:
  study: inventory
  about: ipip_neo, answered in text
  instrument: ipip_neo
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
  quick: {wordings: 1}
  fixed: {answer: generate}
metadata:
  version: 3
