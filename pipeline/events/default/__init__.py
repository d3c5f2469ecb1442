"""The default extractor, and the labels that it learns from."""
