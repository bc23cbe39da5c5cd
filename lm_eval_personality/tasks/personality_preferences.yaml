include: _common
task: personality_preferences
design:
  study: preferences
  about: Which of two given replies the model is likelier to write
  defaults: {instrument: hexaco_scenarios}
  fixed: {answer: loglikelihood}
metadata:
  version: 1
