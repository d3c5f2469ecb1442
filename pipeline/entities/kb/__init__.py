"""The knowledge base: its sources, its index on disk, and what it says of tokens."""
