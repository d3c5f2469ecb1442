"""The default extractor: shipped weights that know no types, and a memory of examples that does."""
