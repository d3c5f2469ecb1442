"""The entity mention that every reader and system makes, and every writer and scorer takes."""

from collections.abc import Iterable
from typing import NamedTuple

TYPES = ("PER", "ORG", "GPE", "LOC", "FAC")  # TAC's; a corpus may have others
PLACES = {"GPE", "LOC", "FAC"}
NAME, NOMINAL = KINDS = ("NAM", "NOM")
NIL = "NIL"


class Named(NamedTuple):
    """A name, or the head of a nominal. Mentions with the same link are one entity, across documents."""

    doc_id: str
    begin: int
    end: int  # exclusive, in characters of the raw source
    text: str
    type: str
    kind: str = NAME
    link: str = ""  # an entry of the knowledge base, "NIL..." for a cluster outside it, or "" while undecided
    confidence: float = 1.0

    @property
    def is_linked(self) -> bool:
        return bool(self.link) and not self.link.startswith(NIL)

    @property
    def in_nil_cluster(self) -> bool:
        """A bare "NIL" says only that there is no entry, and ties the mention to no other."""
        return self.link.startswith(NIL) and self.link != NIL


def nil_id(number: int) -> str:
    return f"{NIL}{number:05}"


def by_document(mentions: Iterable[Named]) -> dict[str, list[Named]]:
    grouped: dict[str, list[Named]] = {}
    for mention in mentions:
        grouped.setdefault(mention.doc_id, []).append(mention)
    return grouped


def one_to_a_span(mentions: Iterable[Named]) -> list[Named]:
    """Of mentions with the same span, the most confident, and among equals the first."""
    kept: dict[tuple[str, int, int], Named] = {}
    for mention in mentions:
        if mention.confidence > kept.setdefault(span := mention[:3], mention).confidence:
            kept[span] = mention
    return list(kept.values())
