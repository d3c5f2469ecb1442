"""The document model, the ontologies, and one reader or writer for each file format."""
