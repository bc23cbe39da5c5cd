include: _common
task: bfi_44
design:
  study: inventory
  about: Big Five Inventory, 44 items
  instrument: bfi_44
  defaults: {wordings: 5}
  paper: {personas: 50, wordings: 25}
metadata:
  version: 3
