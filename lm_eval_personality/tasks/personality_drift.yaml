include: _common
task: personality_drift
design:
  study: drift
  about: Whether a character lasts, with an inventory asked at several turns of conversations
  defaults: {instrument: ipip_50, layout: item_last, turns: [0, 4, 8]}
metadata:
  version: 2
