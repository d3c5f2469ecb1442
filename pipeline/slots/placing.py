"""Claims placed on tokens, as the pairs of mentions that feature families describe."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Column, Mentions, Pairs, Tokens
from features.mentions import MentionTable
from features.relations import FILLER, SUBJECT
from features.tokens import NONE
from pipeline.annotation.reading import read_tokens
from pipeline.annotation.spans import covering
from pipeline.runtime.parquet import read_table
from pipeline.slots.inventory import SLOTS


def relation_of(slot: str) -> str:
    """The one slot that stands for both a slot and its inverses."""
    inverse, *others = SLOTS[slot].inverses or (slot,)
    return slot if others else inverse if SLOTS[inverse].inverses[1:] else max(slot, inverse)


def read_pairs(layers: Mapping[str, Path], claims: Path, columns: Iterable[str]) -> Pairs:
    return place(read_tokens(layers, columns), read_table(claims))


def place(tokens: Tokens, claims: pa.Table) -> Pairs:
    """Subject and filler are those of the claim's relation. Where that holds both ways, the subject comes first."""
    begins, ends = (
        np.column_stack([claims[f"{role}_{edge}"].to_numpy() for role in (SUBJECT, FILLER)])
        for edge in ("begin", "end")
    )
    slots, order = Column.of(claims["slot"].to_pylist()), np.argsort(begins, axis=1)
    begins, ends = (np.take_along_axis(edges, order, axis=1).ravel().tolist() for edges in (begins, ends))
    is_turned = (order[:, 0] == 1) ^ (slots.map(relation_of) != slots)
    is_turned &= slots.test(lambda slot: SLOTS[slot].inverses != (slot,))
    doc_ids = Column.of(claims["doc_id"].to_pylist()).take(np.arange(len(claims)).repeat(2))
    first, stop = covering(tokens, doc_ids.to_list(), begins, ends)
    table = MentionTable(
        tokens,
        document=doc_ids.codes,
        first=np.where(first < stop, first, NONE),
        last=np.where(first < stop, stop - 1, NONE),
        type=Column.of([SUBJECT, FILLER]).take(np.column_stack([is_turned, ~is_turned]).ravel().astype(np.intp)),
        realis=Column.of([""]).take(np.zeros(len(first), np.intp)),
    )
    earlier = np.arange(0, len(first), 2)
    return Pairs(Mentions(table, earlier + 1), Mentions(table, earlier))
