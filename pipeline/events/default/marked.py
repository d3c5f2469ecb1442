"""A sheet's marked rows, which hold wherever their sentence is met again, whatever the weights have made of them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from features import Tokens
from features.tokens import NONE
from pipeline.corpus.ontology import type_key
from pipeline.events.alignment import Found, align
from pipeline.events.nuggets.labels import as_mentions

SURE = 12.0  # the log-odds of a row that is marked right

Stored = Mapping[str, list[Any]]
"""Rows as JSON holds them, under a hash of their sentence, within which they count their tokens."""


class Row(NamedTuple):
    first: int
    last: int
    type: str
    realis: str | None


def stored(tokens: Tokens, found: Found) -> Stored:
    hashes, bounds, rows = _sentence_hashes(tokens), tokens.table.sentence_bounds.tolist(), dict[str, list[Row]]()
    for row in _rows(tokens, found):
        if row.first != NONE:
            start = bounds[sentence := tokens.table.sentence[row.first]]
            last = min(row.last, bounds[sentence + 1] - 1)
            rows.setdefault(hashes[sentence], []).append(row._replace(first=row.first - start, last=last - start))
    return rows


def nuggets_as_marked(found: Found, facts: Mapping[str, Any], tokens: Tokens, texts: Mapping[str, str]) -> Found:
    """A marked row takes the place of the nuggets of its type that it overlaps. One that is wrong leaves none."""
    right, wrong = (_recalled(facts.get(verdict, {}), tokens) for verdict in ("right", "wrong"))
    if not right and not wrong:
        return found
    judged = {word for row in right + wrong for word in _typed_words(row)}
    kept = [each for each, row in zip(found, _rows(tokens, found), strict=True) if judged.isdisjoint(_typed_words(row))]
    types = sorted({row.type for row in right})
    nuggets = {(row.first, row.last, types.index(row.type)) for row in right}
    added = as_mentions(nuggets, [(name,) for name in types], tokens, texts)
    kept += [(doc_id, mention._replace(confidence=SURE)) for doc_id, mention in added]
    places = align(tokens, kept).table
    return [kept[at] for at in np.lexsort((places.last, places.first))]


def realis_as_marked(found: Found, facts: Mapping[str, Any], tokens: Tokens) -> Found:
    right = _recalled(facts.get("right", {}), tokens)
    if not (marked := {(row.first, row.last, type_key(row.type)): row.realis for row in right}):
        return found
    return [
        (doc_id, mention._replace(realis=marked.get((row.first, row.last, type_key(row.type))) or mention.realis))
        for (doc_id, mention), row in zip(found, _rows(tokens, found), strict=True)
    ]


def _recalled(rows: Stored, tokens: Tokens) -> list[Row]:
    hashes, starts = _sentence_hashes(tokens) if rows else [], tokens.table.sentence_bounds.tolist()
    return [
        Row(start + first, start + last, *labels)
        for sentence, start in zip(hashes, starts, strict=False)
        for first, last, *labels in rows.get(sentence, ())
    ]


def _rows(tokens: Tokens, found: Found) -> Iterator[Row]:
    places = align(tokens, found).table
    for first, last, (_, mention) in zip(places.first.tolist(), places.last.tolist(), found, strict=True):
        yield Row(first, last, mention.type, mention.realis)


def _typed_words(row: Row) -> Iterator[tuple[int, str]]:
    return ((word, row.type) for word in range(row.first, row.last + 1))


def _sentence_hashes(tokens: Tokens) -> list[str]:
    """Of each sentence's words, in their order."""
    starts = tokens.table.sentence_bounds[:-1]
    odd_by_place = (2 * (tokens.index - starts[tokens.sentence]) + 1).astype(np.uint64)
    return [f"{each:x}" for each in np.add.reduceat(tokens.word.hashes * odd_by_place, starts).tolist()]
