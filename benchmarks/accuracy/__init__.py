"""Scores on labelled corpora. Each module is a command."""
