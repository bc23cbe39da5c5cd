"""One-pass option scoring on token ids, and the NLI classifier. Nothing here imports lm_eval."""
