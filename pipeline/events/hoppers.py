"""Gathering a document's nuggets into hoppers, with a latent antecedent tree."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from features import Column
from features.matrix import FeatureMatrix
from features.mentions import candidate_edges
from learners.latent_tree import ROOT, Choices, LatentTree, best_clusters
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
    features, gold = read_matrix(matrix), gold_in(read_table(corpus / "mentions"))
    doc_ids = Column.of([doc_id for doc_id, _ in gold])
    bounds = np.flatnonzero(np.diff(doc_ids.codes, prepend=-1, append=-1))
    documents = np.column_stack([bounds[:-1], bounds[1:]])
    documents = documents[~doc_ids.take(documents[:, 0]).isin(documents_of(folds, fold))]
    clusters = Column.of(
        [f"h{mention.hopper}" if mention.hopper else f"m{row}" for row, (_, mention) in enumerate(gold)]
    )
    tree = LatentTree(seed=seed, **settings).fit(features.csr(), _choices(gold), clusters.codes, documents)
    Weights.of(features.ids, tree.weights_, {"errors": tree.errors_}).save(out)


def predict(weights: Weights, found: Found, features: FeatureMatrix) -> Found:
    """A hopper is named by the place of its first mention in the document."""
    clusters = best_clusters(weights.scores(features), _choices(found))
    documents = Column.of([doc_id for doc_id, _ in found]).codes
    places = clusters - np.searchsorted(documents, documents) + 1
    return [(doc_id, mention._replace(hopper=f"H{at}")) for (doc_id, mention), at in zip(found, places, strict=True)]


def _choices(found: Found) -> Choices:
    antecedent, _ = candidate_edges(Column.of([doc_id for doc_id, _ in found]).codes)
    return Choices(np.append(np.flatnonzero(antecedent == ROOT), len(antecedent)), antecedent)
