"""Provenance, and the query ids that are hashed from it."""

import json
import re
from collections.abc import Iterable
from hashlib import md5
from typing import NamedTuple

from pipeline.errors import SluiceError

MAX_SPANS = 4
MAX_SPAN_CHARACTERS = 150

_SPAN = re.compile(r"\s*([^\s:\"]+):([0-9]{1,10})-([0-9]{1,10})\s*")
_HOP_1 = re.compile(r"(.+)_[0-9a-f]{12}")


class Cited(NamedTuple):
    """A span of a document. `end` is exclusive, though the files include it."""

    doc_id: str
    begin: int
    end: int

    def __str__(self) -> str:
        return f"{self.doc_id}:{self.begin}-{self.end - 1}"


Provenance = tuple[Cited, ...]


def parse_provenance(cell: str, what: str) -> Provenance:
    """The spans as they are written."""
    spans = []
    for part in cell.split(","):
        if not (span := _SPAN.fullmatch(part)):
            raise SluiceError(f'the {what} has "{part:.80}", which is no span. Write DOCID:START-END, unquoted.')
        if int(span[2]) > int(span[3]):
            raise SluiceError(f"the span {part.strip()} ends before it starts. END is its last character.")
        spans.append(Cited(span[1], int(span[2]), int(span[3]) + 1))
    return tuple(spans)


def canonical(spans: Provenance) -> Provenance:
    """Cut to the official limits, and sorted as the official tools do: the end as a string."""
    cut = (
        span if span.end - span.begin <= MAX_SPAN_CHARACTERS else span._replace(end=span.begin + MAX_SPAN_CHARACTERS)
        for span in spans[:MAX_SPANS]
    )
    return tuple(sorted(cut, key=lambda span: (span.doc_id, span.begin, str(span.end - 1))))


def format_provenance(spans: Iterable[Cited]) -> str:
    return ",".join(map(str, spans))


def language_of(doc_id: str) -> str:
    """As TAC spells it, and tells it from the id."""
    return doc_id[:3] if doc_id.startswith(("CMN", "SPA")) else "ENG"


def hop_0_id(prefix: str, entry: Cited, slots: Iterable[str]) -> str:
    hashed = _hash(":".join([entry.doc_id, str(entry.begin), str(entry.end - 1), *slots]), 10)
    return f"{prefix}_{language_of(entry.doc_id)}_{hashed}"


def hop_1_id(parent: str, filler: str, filler_provenance: Provenance) -> str:
    """The id of the query that a hop-0 response gives rise to."""
    named = f"{parent}:{filler}:{format_provenance(canonical(filler_provenance))}"
    return f"{parent}_{_hash(json.dumps(named, ensure_ascii=False)[1:-1], 12)}"


def split_id(query_id: str) -> tuple[str, int]:
    """The hop-0 id that an id begins with, and its own hop."""
    return (child[1], 1) if (child := _HOP_1.fullmatch(query_id)) else (query_id, 0)


def _hash(text: str, digits: int) -> str:
    return md5(bytes(16) + text.encode(), usedforsecurity=False).hexdigest()[-digits:]
