"""A tagger and lemmatiser for Spanish, learned from AnCora."""
