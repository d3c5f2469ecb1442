"""The train stage of a neural system: all three decisions at once, on a corpus less a fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, groupby
from pathlib import Path
from typing import Any

import numpy as np

from features import Tokens
from features.matrix import FeatureMatrix
from learners.calibration import Calibration
from learners.encoder.span_data import Spans
from learners.encoder.span_ensemble import Ensemble
from learners.encoder.span_network import Shape
from learners.encoder.span_training import Labelled
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.tables import documents_in
from pipeline.encoders.layer import COLUMN, stored_vectors
from pipeline.encoders.span_models import (
    common_features,
    encoder_width,
    known_features,
    member_data,
    train_members,
    words_of,
)
from pipeline.encoders.vectors import TEXT_COLUMNS
from pipeline.errors import SluiceError
from pipeline.events.alignment import Found, gold_in, rows_of
from pipeline.events.confidence import are_right, save_calibration, scores_of
from pipeline.events.extra import EXTRA
from pipeline.events.extraction import columns_for, matrix_of, read_matrix
from pipeline.events.folds import documents_of, slices_of
from pipeline.events.hoppers.labels import cluster_numbers
from pipeline.events.neural.coding import LINKED, Coding, on_tokens
from pipeline.events.weights import Weights
from pipeline.runtime.parquet import read_table

LONGEST = 8  # words of a nugget that can be found


@dataclass(frozen=True, eq=False)
class Corpus:
    """The gold of the documents that are `left_out` is not read."""

    folder: Path
    layers: Mapping[str, Path]
    matrix: FeatureMatrix
    families: Mapping[str, list[str]]
    left_out: frozenset[str] = frozenset()

    @cached_property
    def tokens(self) -> Tokens:
        return read_tokens(self.layers, [*TEXT_COLUMNS, *columns_for(*self.families.values())])

    @cached_property
    def texts(self) -> dict[str, str]:
        return {document.id: document.text for document in documents_in(read_table(self.folder / "documents"))}

    @cached_property
    def doc_ids(self) -> list[str]:
        """Of each document that has tokens."""
        return self.tokens.at(self.tokens.table.document_bounds[:-1]).doc_id.to_list()

    @cached_property
    def gold(self) -> Found:
        gold = [each for each in gold_in(read_table(self.folder / "mentions")) if each[0] not in self.left_out]
        return [gold[row] for row in on_tokens(self.tokens, gold)]

    def labelled(self, coding: Coding) -> Labelled:
        vectors = stored_vectors(read_tokens(self.layers, [COLUMN]))
        words = words_of(self.tokens, known_features(self.matrix, coding.ids["nuggets"]), vectors)
        links = coding.links(self.tokens, self.gold)
        return Labelled(
            words,
            words.sections(),
            links.spans,
            links._replace(edge_features=list(links.edge_features)),
            cluster_numbers(self.gold),
            lambda spans: coding.links(self.tokens, coding.mentions(self.tokens, self.texts, spans)),
        )


def train(
    out: Path,
    *,
    corpus: Path,
    layers: Mapping[str, Path],
    matrix: Path,
    families: Mapping[str, list[str]],
    encoder: Path,
    settings: Mapping[str, Any],
    seed: int,
    checkpoints: Path,
    folds: Path | None = None,
    fold: int | None = None,
    dev: Mapping[str, Path] | None = None,
    dev_layers: Mapping[str, Path] | None = None,
) -> None:
    """Members stop on `dev`, or else on their slices. What they find there sets the calibration and the threshold."""
    own = judged = Corpus(corpus, layers, read_matrix(matrix), families, frozenset(documents_of(folds, fold)))
    if not own.gold:
        raise SluiceError("No nugget of the corpus covers a word of its text, so there is nothing to learn.")
    coding = _coding(own)
    everything, slices, stop_on = own.labelled(coding), _slices(own, seed), None
    if dev and dev_layers:
        judged = Corpus(dev["corpus"], dev_layers, read_matrix(dev["matrix"]), families)
        if not judged.gold:
            raise SluiceError("No nugget of --dev covers a word of its text, so it cannot tell when to stop.")
        stop_on = judged.labelled(coding)
    data = partial(member_data, everything, ~np.isin(own.doc_ids, list(own.left_out)), slices, stop_on)

    lengths = everything.spans.last - everything.spans.first + 1
    shape = Shape(
        encoder_width(encoder),
        settings["width"] + settings["width"] % 2,
        len(coding.types),
        min(int(np.quantile(lengths, 0.99, method="higher")), LONGEST),
        len(coding.realis),
        *(len(coding.ids[name]) for name in ("nuggets", *LINKED)),
    )
    together, scores, right, expected, curves = _double_tags(everything.spans), [], [], 0, []
    for member, held_out, curve in train_members(
        out, shape, data, settings=settings, encoder=encoder, seed=seed, checkpoints=checkpoints
    ):
        if held_out:
            candidates = Ensemble([member], together).read(held_out.words, held_out.sections).candidates()
            found = coding.mentions(judged.tokens, judged.texts, *candidates)
            scores += scores_of(found).tolist()
            right += are_right(found, judged.gold).tolist()
            expected += held_out.count_gold()
            curves.append(curve)
    calibration = Calibration.fit(scores, right) if scores else None
    save_calibration(calibration, out)
    facts = {
        "types": coding.types,
        "realis": coding.realis,
        "double_tags": sorted(together),
        "cut": calibration.best_cut(scores, right, expected) if calibration else 0.0,
        "errors": [1 - score for score in curves[0]] if curves else [],
    }
    Weights(dict(coding.ids), facts).save(out)


def _coding(corpus: Corpus) -> Coding:
    tokens, gold = corpus.tokens, corpus.gold
    ids = {"nuggets": common_features(corpus.matrix, np.flatnonzero(~tokens.doc_id.isin(corpus.left_out)))}
    for name in LINKED:
        rows = rows_of(name, tokens, gold)
        ids[name] = common_features(matrix_of(corpus.families[name], rows), np.arange(len(rows)))
    types, realis = {mention.type for _, mention in gold}, {mention.realis for _, mention in gold if mention.realis}
    return Coding(sorted(types), sorted(realis), corpus.families, ids)


def _slices(corpus: Corpus, seed: int) -> np.ndarray:
    """An extra corpus is in none."""
    own = {doc_id for doc_id in corpus.doc_ids if doc_id not in corpus.left_out and not doc_id.startswith(EXTRA)}
    return slices_of(corpus.doc_ids, own, {doc_id for doc_id, _ in corpus.gold}, seed)


def _double_tags(spans: Spans) -> set[tuple[int, int]]:
    rows = sorted(set(zip(*(column.tolist() for column in spans), strict=True)))
    return {pair for _, same in groupby(rows, lambda row: row[:2]) for pair in combinations((r[2] for r in same), 2)}
