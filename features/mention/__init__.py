"""Families that describe an event mention."""
