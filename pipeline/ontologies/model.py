"""What an ontology holds."""

from typing import NamedTuple

from pipeline.corpus.document import Span


class Example(NamedTuple):
    text: str  # without the brackets
    span: Span

    @property
    def trigger(self) -> str:
        return self.text[slice(*self.span)]


class EventType(NamedTuple):
    name: str  # as TBF spells it
    definition: str
    examples: tuple[Example, ...]
    counterexamples: tuple[Example, ...] = ()  # not of this type, though perhaps of another


class Ontology(NamedTuple):
    types: tuple[EventType, ...]
