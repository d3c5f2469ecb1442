"""Event types given by definitions and examples: the built-in ontologies, and a user's own TOML file."""

from pipeline.ontologies.loading import BUILT_IN, load_ontology, ontology_corpus
from pipeline.ontologies.model import EventType, Example, Ontology

__all__ = ["BUILT_IN", "EventType", "Example", "Ontology", "load_ontology", "ontology_corpus"]
