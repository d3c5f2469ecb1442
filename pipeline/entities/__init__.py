"""Entity discovery and linking: names, nominals, the knowledge base and NIL clusters."""
