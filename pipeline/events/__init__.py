"""Event nuggets, realis and hoppers."""
