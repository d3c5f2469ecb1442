"""Names and nominals by span networks over a pretrained encoder."""
