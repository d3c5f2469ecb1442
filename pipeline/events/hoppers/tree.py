"""Hoppers by a latent antecedent tree."""

from typing import Any

import numpy as np

from features import Column
from features.matrix import FeatureMatrix
from learners.latent_tree import ROOT, Choices, LatentTree, best_clusters
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples, Question, documents_among
from pipeline.events.hoppers.labels import cluster_numbers, edges_of, with_hoppers
from pipeline.events.weights import Weights


def fit(examples: Examples, *, same_type: bool, **learner: Any) -> Weights:
    """With `same_type`, a mention can take only an antecedent of its own type."""
    gold = examples.everything
    features, choices = _choices(gold, examples.features, same_type)
    documents = documents_among(gold)
    documents = documents[np.isin(documents[:, 0], examples.mention_rows)]
    tree = LatentTree(seed=examples.seed, **learner).fit(features.csr(), choices, cluster_numbers(gold), documents)
    return Weights.of(features.ids, tree.weights_, {"same_type": same_type, "errors": tree.errors_})


def predict(weights: Weights, question: Question) -> Found:
    features, choices = _choices(question.found, question.features, weights.facts["same_type"])
    return with_hoppers(question.found, best_clusters(weights.scores(features), choices))


def _choices(found: Found, features: FeatureMatrix, same_type: bool) -> tuple[FeatureMatrix, Choices]:
    antecedent, mention = edges_of(found)
    if same_type:
        types = Column.of([each.type for _, each in found]).codes
        rows = np.flatnonzero((antecedent == ROOT) | (types[antecedent] == types[mention]))
        features, antecedent = features.take(rows), antecedent[rows]
    return features, Choices(np.append(np.flatnonzero(antecedent == ROOT), len(antecedent)), antecedent)
