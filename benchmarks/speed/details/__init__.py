"""Measurements of one part each, mostly beside a peer. Each is a function that yields tables."""
