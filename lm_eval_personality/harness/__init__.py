"""The only importer of lm_eval: the task class, the model types, and their discovery."""
