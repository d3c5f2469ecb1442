"""Entity coreference within a document, by deterministic sieves."""
