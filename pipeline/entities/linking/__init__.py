"""Linking names to the entries of a knowledge base, or to none."""
