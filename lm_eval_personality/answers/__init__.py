"""Responses to answers: extracting answers from replies, and keying."""
