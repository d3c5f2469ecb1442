"""Mentions as the span learner's arrays, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from features import Tokens
from features.declaration import Rows
from features.mentions import Edges, in_parts
from learners.encoder.span_data import NONE, Links, Spans
from pipeline.encoders.span_models import known_features
from pipeline.events.alignment import Found, align, rows_of
from pipeline.events.extraction import matrix_of
from pipeline.events.hoppers.labels import edges_of
from pipeline.events.nuggets.labels import as_mentions

LINKED = ("realis", "hoppers")


@dataclass(frozen=True, eq=False)
class Coding:
    """What a network's numbers stand for."""

    types: Sequence[str]
    realis: Sequence[str]
    families: Mapping[str, Sequence[str]]  # of each decision
    ids: Mapping[str, np.ndarray]  # of each decision's features

    def spans(self, tokens: Tokens, found: Found) -> Spans:
        """The mentions must each cover a token."""
        table = align(tokens, found).table
        return Spans(table.first, table.last, _numbers([mention.type for _, mention in found], self.types))

    def links(self, tokens: Tokens, found: Found) -> Links:
        def described(name: str, rows: Rows) -> sparse.csr_array:
            return known_features(matrix_of(self.families[name], rows), self.ids[name])

        own = described("realis", rows_of("realis", tokens, found))
        pairs = (described("hoppers", part) for part in in_parts(Edges(align(tokens, found))))
        realis = _numbers([mention.realis for _, mention in found], self.realis)
        return Links(self.spans(tokens, found), own, *edges_of(found), pairs, realis)

    def mentions(
        self, tokens: Tokens, texts: Mapping[str, str], spans: Spans, gains: np.ndarray | None = None
    ) -> Found:
        """With `gains`, each has their log-odds as its raw score."""
        nuggets = zip(*(column.tolist() for column in spans), strict=True)
        found = as_mentions(nuggets, [(name,) for name in self.types], tokens, texts)
        if gains is None:
            return found
        gains = gains.astype(float).clip(0.001, 0.999)
        odds = np.log(gains / (1 - gains)).tolist()
        return [(doc_id, mention._replace(confidence=own)) for (doc_id, mention), own in zip(found, odds, strict=True)]


def on_tokens(tokens: Tokens, found: Found) -> np.ndarray:
    """The rows of the mentions that cover a token, which one in markup does not."""
    return np.flatnonzero(align(tokens, found).table.first != NONE)


def _numbers(values: Sequence[str | None], names: Sequence[str]) -> np.ndarray:
    numbers: dict[str | None, int] = {name: number for number, name in enumerate(names)}
    return np.array([numbers.get(value, NONE) for value in values], np.intp)
