"""The document model that every reader makes and every writer takes."""

from dataclasses import dataclass
from typing import NamedTuple

Span = tuple[int, int]
"""Begin and exclusive end, in characters of the raw source, markup included."""

REALIS = ("Actual", "Generic", "Other")


class Mention(NamedTuple):
    """An event nugget. A double-tagged trigger is two mentions with the same spans."""

    id: str
    spans: tuple[Span, ...]
    text: str
    type: str  # as TBF spells it: Conflict_Attack
    realis: str | None = None  # one of REALIS, or None where it is not annotated
    hopper: str | None = None  # shared by coreferent mentions of a document; None is a hopper of its own
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A source text with the mentions marked in it, in the order of their file."""

    id: str
    text: str
    language: str = "en"
    genre: str = "newswire"  # or "forum"
    mentions: tuple[Mention, ...] = ()
    unannotated: tuple[Span, ...] = ()  # text that no annotator marked, which systems neither learn from nor tag
