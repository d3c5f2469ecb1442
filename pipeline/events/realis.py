"""Deciding each nugget's realis, with a linear SVM."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from features.matrix import FeatureMatrix
from learners.svm import Svm
from pipeline.events.alignment import Found, gold_in
from pipeline.events.extraction import read_matrix
from pipeline.events.folds import documents_of
from pipeline.events.weights import Weights
from pipeline.runtime.parquet import read_table


def train(
    out: Path,
    *,
    matrix: Path,
    corpus: Path,
    folds: Path | None = None,
    fold: int | None = None,
    seed: int,
    settings: Mapping[str, Any],
) -> None:
    held_out, gold = set(documents_of(folds, fold)), gold_in(read_table(corpus / "mentions"))
    rows = [row for row, (doc_id, mention) in enumerate(gold) if mention.realis and doc_id not in held_out]
    values, labels = np.unique([str(gold[row][1].realis) for row in rows], return_inverse=True)
    features = read_matrix(matrix).take(np.array(rows, np.intp))
    svm = Svm(seed=seed, **settings).fit(features.csr(), labels)
    Weights.of(features.ids[svm.columns_], svm.weights_, {"realis": values.tolist()}, bias=svm.bias_).save(out)


def predict(weights: Weights, found: Found, features: FeatureMatrix) -> Found:
    """A model from a corpus without realis gives none."""
    values = weights.facts["realis"] or [None]
    best = (weights.scores(features) + weights.arrays["bias"]).argmax(axis=1) if values[1:] else [0] * len(found)
    return [(doc_id, mention._replace(realis=values[at])) for (doc_id, mention), at in zip(found, best, strict=True)]
