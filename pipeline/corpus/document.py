"""The document model that every reader makes and every writer takes."""

from dataclasses import dataclass
from typing import NamedTuple

Span = tuple[int, int]
"""Begin and exclusive end, in characters of the raw source, markup included."""

REALIS = ("Actual", "Generic", "Other")


class EntityMention(NamedTuple):
    id: str
    span: Span
    text: str
    kind: str | None = None  # NAM, NOM or PRO
    head: Span | None = None


class Entity(NamedTuple):
    """A person, place or organisation, with the mentions that refer to it."""

    id: str
    type: str
    mentions: tuple[EntityMention, ...] = ()
    specificity: str | None = None


class Filler(NamedTuple):
    """What can be an argument without being an entity: a time, a sum of money, a crime."""

    id: str
    span: Span
    text: str
    type: str


class Argument(NamedTuple):
    role: str
    target: str  # the id of an entity mention or a filler of the same document
    realis: bool | None = None  # whether it is asserted to take part; None where that is not annotated


class Mention(NamedTuple):
    """An event nugget. A double-tagged trigger is two mentions with the same spans."""

    id: str
    spans: tuple[Span, ...]
    text: str
    type: str  # as TBF spells it: Conflict_Attack
    realis: str | None = None  # one of REALIS, or None where it is not annotated
    hopper: str | None = None  # shared by coreferent mentions of a document; None is a hopper of its own
    confidence: float | None = None
    arguments: tuple[Argument, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """A source text with the mentions marked in it, in the order of their file."""

    id: str
    text: str
    language: str = "en"
    genre: str = "newswire"  # or "forum"
    mentions: tuple[Mention, ...] = ()
    unannotated: tuple[Span, ...] = ()  # text that no annotator marked, which systems neither learn from nor tag
    entities: tuple[Entity, ...] = ()
    fillers: tuple[Filler, ...] = ()
