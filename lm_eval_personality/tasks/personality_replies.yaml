include: _common
task: personality_replies
output_type: generate_until
design:
  study: rated_replies
  about: The model's own replies, to be rated on any traits
  defaults: {character: assistant}
  fixed: {answer: generate}
metadata:
  version: 1
