"""Families that describe a token."""
