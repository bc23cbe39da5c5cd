"""Raters of text: judges, the classifier and people with sheets; their ratings, and what those show."""
