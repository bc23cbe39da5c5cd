"""The `chat-api` model type."""
