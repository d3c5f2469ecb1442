"""Measurements, each run as a module: `speed` and `accuracy`, against the plain scripts in `peers`."""
