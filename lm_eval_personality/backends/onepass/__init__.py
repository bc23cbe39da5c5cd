"""The model types that score all options of a prompt in one pass."""
