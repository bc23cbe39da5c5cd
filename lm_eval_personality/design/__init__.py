"""Who is asked and how: personas, wordings, conditions, and the prompts they make."""
