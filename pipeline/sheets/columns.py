"""The columns of a sheet of events, the ids in them, and the names that a user's own fields take beside them."""

from collections.abc import Collection
from hashlib import sha256

from pipeline.corpus.document import Mention, Span
from pipeline.corpus.ontology import type_key
from pipeline.corpus.records import CORPUS_FIELDS

MARK = "mark"
PHRASES = ("subject", "object", "place", "time")
DETAILS = (*PHRASES, "sentence")
NUGGET_COLUMNS = {
    **dict.fromkeys(("trigger", "type", "realis"), "string"),
    "confidence": "double",
    **dict.fromkeys((*DETAILS, "file", "document", "hopper", "id"), "string"),
    **dict.fromkeys(("begin", "end"), "int32"),
}
COLUMNS = {"nugget": NUGGET_COLUMNS, "hopper": NUGGET_COLUMNS | {"nuggets": "int32", "triggers": "string"}}
"""By what a row stands for: each column with its Arrow type."""

_OURS = {MARK, *COLUMNS["hopper"], *CORPUS_FIELDS}


def extent(mention: Mention) -> Span:
    return min(begin for begin, _ in mention.spans), max(end for _, end in mention.spans)


def event_id(doc_id: str, span: Span, kind: str) -> str:
    """It follows from what was found, so it also tells whether a row was edited, and what its type was before."""
    return "ev-" + sha256(f"{doc_id}\n{span[0]}\n{span[1]}\n{type_key(kind)}".encode()).hexdigest()[:14]


def hopper_id(first_event: str) -> str:
    return first_event.replace("ev-", "hop-", 1)


def field_names(fields: Collection[str]) -> dict[str, str]:
    """The name of each field in every format: its own, or with `input_` before it where that is one of ours."""
    names: dict[str, str] = {}
    for field in fields:
        name = field
        while type_key(name) in _OURS or (name != field and (name in fields or name in names.values())):
            name = f"input_{name}"
        names[field] = name
    return names
