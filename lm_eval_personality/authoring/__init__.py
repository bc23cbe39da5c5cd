"""Stimuli that a model writes or selects: portraits, trait words and conversations."""
