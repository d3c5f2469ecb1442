"""Mentions placed on tokens, in text order, which is all that a system may know of their order."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from features import Column, Mentions, Tokens
from features.mentions import Edges, MentionTable
from features.tokens import NONE
from pipeline.annotation.spans import covering
from pipeline.corpus.document import Mention
from pipeline.corpus.tables import mentions_in

Found = list[tuple[str, Mention]]
"""Mentions with the ids of their documents, one for each row of their `Mentions`."""


def in_text_order(mentions: Mapping[str, Sequence[Mention]]) -> Found:
    """Ids and file order give the hoppers away, so only spans and labels decide."""
    return [
        (doc_id, mention)
        for doc_id, found in mentions.items()
        for mention in sorted(found, key=lambda mention: (mention.spans, mention.type, mention.realis or ""))
    ]


def gold_in(table: pa.Table) -> Found:
    return in_text_order(mentions_in(table, table["doc_id"].to_pylist()))


def align(tokens: Tokens, found: Found) -> Mentions:
    """Each mention covers every token that it overlaps, and any between its pieces."""
    begins = [min(begin for begin, _ in mention.spans) for _, mention in found]
    ends = [max(end for _, end in mention.spans) for _, mention in found]
    first, stop = covering(tokens, [doc_id for doc_id, _ in found], begins, ends)
    table = MentionTable(
        tokens,
        document=Column.of([doc_id for doc_id, _ in found]).codes,
        first=np.where(first < stop, first, NONE),
        last=np.where(first < stop, stop - 1, NONE),
        type=Column.of([mention.type for _, mention in found]),
        realis=Column.of([mention.realis or "" for _, mention in found]),
    )
    return Mentions.of(table)


def rows_of(decision: str, tokens: Tokens, found: Found) -> Tokens | Mentions | Edges:
    """What a decision's features describe. None of it shows the answer."""
    if decision == "nuggets":
        return tokens
    if decision == "realis":
        return align(tokens, [(doc_id, mention._replace(realis=None)) for doc_id, mention in found])
    return Edges(align(tokens, found))
