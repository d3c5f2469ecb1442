"""The labelled documents that a training has not seen, and their rows of the corpus's matrices."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features import Column, Tokens
from features.matrix import FeatureMatrix
from features.mentions import candidate_edges
from pipeline.annotation.reading import read_tokens
from pipeline.events.alignment import Found, gold_in
from pipeline.events.examples import METHOD_COLUMNS, Question
from pipeline.events.extraction import read_matrix
from pipeline.events.folds import among, documents_of
from pipeline.runtime.parquet import read_table

PART_CHARACTERS = 500_000


class LabelledCorpus:
    """Each table is read once, for all the folds that are taken from it."""

    def __init__(self, corpus: Path, layers: Mapping[str, Path], columns: Iterable[str] = METHOD_COLUMNS) -> None:
        self.documents, self.mentions = read_table(corpus / "documents"), read_table(corpus / "mentions")
        self.tokens = read_tokens(layers, columns).table.arrow

    def unseen(self, folds: Path | None, fold: int | None) -> "Unseen":
        """One fold, or without `folds` all the documents."""
        return Unseen(self, documents_of(folds, fold) if folds else self.documents["doc_id"].to_pylist())


class Unseen:
    def __init__(self, corpus: LabelledCorpus, doc_ids: list[str]) -> None:
        self.corpus, self.doc_ids = corpus, doc_ids
        self._has_token = among(corpus.tokens["doc_id"], doc_ids)
        self._has_mention = among(corpus.mentions["doc_id"], doc_ids)
        self.documents: pa.Table = corpus.documents.filter(among(corpus.documents["doc_id"], doc_ids))
        self.mentions: pa.Table = corpus.mentions.filter(self._has_mention)

    def parts(self) -> Iterator["Unseen"]:
        """The documents, a bounded number at a time, so that what is made from their tokens stays small."""
        numbers = np.cumsum(pc.utf8_length(self.documents["text"]).to_numpy(), dtype=np.int64) // PART_CHARACTERS
        if len(distinct := np.unique(numbers)) < 2:
            return iter([self])
        return (Unseen(self.corpus, self.documents["doc_id"].filter(numbers == n).to_pylist()) for n in distinct)

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens.of(self.corpus.tokens.filter(self._has_token))

    @cached_property
    def texts(self) -> dict[str, str]:
        return dict(zip(self.documents["doc_id"].to_pylist(), self.documents["text"].to_pylist(), strict=True))

    @cached_property
    def given(self) -> Found:
        """The gold nuggets, without their hoppers."""
        return [(doc_id, mention._replace(hopper=None)) for doc_id, mention in gold_in(self.mentions)]

    def features(self, decision: str, matrix: Path) -> FeatureMatrix:
        """Their rows of the decision's matrix of the whole corpus."""
        wanted = self._has_token if decision == "nuggets" else self._has_mention
        if decision == "hoppers":
            _, mention = candidate_edges(Column.of(self.corpus.mentions["doc_id"].to_pylist()).codes)
            wanted = wanted[mention]
        return read_matrix(matrix).take(np.flatnonzero(wanted))

    def question(self, decision: str, matrix: Path) -> Question:
        """The decisions before this one are gold, so no feature is extracted."""
        found = [] if decision == "nuggets" else self.given
        return Question(self.tokens, found, self.features(decision, matrix), self.texts)
