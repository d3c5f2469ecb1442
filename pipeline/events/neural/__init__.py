"""The neural systems: one network for nuggets, realis and hoppers."""
