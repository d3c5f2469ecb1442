"""Luigi wiring."""
