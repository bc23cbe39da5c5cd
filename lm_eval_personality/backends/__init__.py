"""What a model can do, its identity, loading it, and the cache of its responses."""
