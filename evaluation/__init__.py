"""Pure scorers, significance tests and reports."""
