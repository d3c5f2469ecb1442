"""Layers of linguistic annotation, each a table with a row for every token."""
