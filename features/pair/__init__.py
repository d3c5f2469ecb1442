"""Families that describe a mention and a candidate antecedent."""
