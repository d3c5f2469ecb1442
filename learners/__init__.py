"""Learners that fit and predict on arrays."""
