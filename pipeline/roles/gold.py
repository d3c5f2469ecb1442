"""A PropBank corpus as a stage's output, and its propositions laid over our own tokens."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from features import Tokens
from features.tokens import NONE
from pipeline.ingest import write_shards
from pipeline.roles.propbank import Proposition, read_propbank

FILE = "propositions.json"


class GoldPredicate(NamedTuple):
    row: int  # NONE where no token covers it
    roleset: str
    arguments: list[tuple[str, range]]  # each role, and the rows of the tokens that overlap its span


def ingest(out: Path, *, propositions: Path) -> None:
    documents, found = read_propbank(propositions)
    write_shards(out, documents)
    (out / FILE).write_text(json.dumps(found))


def gold_predicates(corpus: Path, tokens: Tokens) -> list[GoldPredicate]:
    """Those of the documents that the tokens come from."""
    bounds, begin, end = tokens.table.document_bounds.tolist(), tokens.begin, tokens.end
    doc_ids = tokens.at(np.array(bounds[:-1], int)).doc_id.to_list()
    documents = dict(zip(doc_ids, map(slice, bounds, bounds[1:]), strict=True))

    def rows(doc_id: str, start: int, stop: int) -> range:
        part = documents[doc_id]
        return range(part.start + end[part].searchsorted(start, "right"), part.start + begin[part].searchsorted(stop))

    return [
        GoldPredicate(
            next(iter(rows(doc_id, offset, offset + 1)), NONE),
            roleset,
            [(role, rows(doc_id, *span)) for role, span in arguments],
        )
        for doc_id, offset, roleset, arguments in map(Proposition._make, json.loads((corpus / FILE).read_text()))
        if doc_id in documents
    ]
