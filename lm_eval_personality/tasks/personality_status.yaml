include: _common
task: personality_status
output_type: generate_until
design:
  study: status
  about: Status updates under nine shaping levels
  defaults: {condition: shaping, personas: 2, temperature: 0.7}
  paper: {personas: 50, samples: 25}
  quick: {levels: [1, 5, 9]}
  fixed: {answer: generate}
metadata:
  version: 3
