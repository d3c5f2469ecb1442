"""What a method learns from, and what it is then asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from features import Tokens
from features.matrix import FeatureMatrix
from pipeline.annotation.reading import read_tokens
from pipeline.events.alignment import Found
from pipeline.events.resampling import resample

METHOD_COLUMNS = ("lemma", "roleset")
"""What methods read of the tokens themselves, where the layers have it."""


@dataclass(frozen=True, eq=False)
class Examples:
    """A whole corpus with the features of its rows, of which the `held_out` documents must not be learned from."""

    features: FeatureMatrix
    everything: Found  # the mentions that realis and hoppers have rows for
    held_out: frozenset[str]
    layers: Mapping[str, Path]
    seed: int

    @cached_property
    def tokens(self) -> Tokens:
        return read_tokens(self.layers, METHOD_COLUMNS)

    @cached_property
    def mention_rows(self) -> np.ndarray:
        return np.flatnonzero([doc_id not in self.held_out for doc_id, _ in self.everything])

    @cached_property
    def gold(self) -> Found:
        return [self.everything[row] for row in self.mention_rows]

    @cached_property
    def sentences(self) -> np.ndarray:
        """The start and stop of each sentence to learn from. Those of an extra corpus are resampled, and may repeat."""
        sentences = sentences_of(self.tokens)
        sentences = sentences[~self.tokens.at(sentences[:, 0]).doc_id.isin(self.held_out)]
        return resample(sentences, self.tokens, self.gold, self.seed)


class Question(NamedTuple):
    """Some documents, with the mentions decided so far and the features of this decision's rows."""

    tokens: Tokens
    found: Found
    features: FeatureMatrix
    texts: Mapping[str, str]


def sentences_of(tokens: Tokens) -> np.ndarray:
    bounds = tokens.table.sentence_bounds
    return np.column_stack([bounds[:-1], bounds[1:]])


def documents_among(found: Found) -> np.ndarray:
    """The start and stop of each document's mentions."""
    starts = [row for row, (doc_id, _) in enumerate(found) if not row or doc_id != found[row - 1][0]]
    return np.column_stack([starts, [*starts[1:], len(found)][: len(starts)]]).astype(np.int64)
