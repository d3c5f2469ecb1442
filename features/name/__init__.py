"""Token families for names and nominals. In Chinese a token is a character, with the lemma and tag of its word."""
