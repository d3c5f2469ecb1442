"""Families that describe a claim: a pair of mentions, which `features.relations` reads as subject and filler."""
