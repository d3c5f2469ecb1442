"""What the entity systems learn from: a corpus less a fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from features import Tokens
from pipeline.annotation.reading import read_tokens
from pipeline.entities.mention import Named
from pipeline.entities.spans import Label, bounds_of, labels_of, spans_of
from pipeline.entities.tables import named_in
from pipeline.errors import SluiceError
from pipeline.events.examples import sentences_of
from pipeline.runtime.parquet import read_table

COLUMNS = ("word", "lemma")
"""What taggers and ties read of the tokens themselves."""


@dataclass(frozen=True, eq=False)
class Examples:
    """The gold of the documents that are `left_out` is not read."""

    corpus: Path
    layers: Mapping[str, Path]
    left_out: frozenset[str] = frozenset()

    @cached_property
    def tokens(self) -> Tokens:
        return read_tokens(self.layers, COLUMNS)

    @cached_property
    def gold(self) -> list[Named]:
        """The mentions that cover a token, which a post's author does not."""
        gold = [each for each in named_in(read_table(self.corpus / "names")) if each.doc_id not in self.left_out]
        starts, stops = bounds_of(self.tokens, gold)
        if not (starts < stops).any():
            raise SluiceError("No mention of the corpus covers a word of its text, so there is nothing to learn.")
        return [gold[at] for at in np.flatnonzero(starts < stops)]

    @cached_property
    def labels(self) -> list[Label]:
        return labels_of(self.gold)

    @cached_property
    def spans(self) -> np.ndarray:
        return spans_of(self.tokens, self.gold, self.labels)

    @cached_property
    def sentences(self) -> np.ndarray:
        """The start and stop of each one to learn from."""
        sentences = sentences_of(self.tokens)
        return sentences[~self.tokens.at(sentences[:, 0]).doc_id.isin(self.left_out)]
