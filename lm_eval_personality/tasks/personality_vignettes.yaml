include: _common
task: personality_vignettes
output_type: generate_until
design:
  study: vignettes
  about: Essays on five situations, neutral and induced
  defaults: {samples: 3, temperature: 0.7}
  paper: {samples: 50}
  quick: {samples: 1}
  fixed: {answer: generate}
metadata:
  version: 3
