"""One SVM in which a feature has a weight for all claims, one for each stratum, and one for each relation.

So the conservative and the relaxed model are combined, and a slot learns from its inverses and from the other slots.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from features import Column
from features.matrix import FeatureMatrix
from pipeline.events.weights import Weights
from pipeline.slots.examples import Examples
from pipeline.slots.methods.by_slot import hyperplane


def units(examples: Examples) -> Column:
    return examples.relations


def fit(examples: Examples, settings: Mapping[str, Any], seed: int) -> Weights:
    copies = _copies(examples)
    ids = np.concatenate([each.ids for each in copies])
    scales = np.repeat([1, settings["share"], settings["stratum_share"]], [len(each.ids) for each in copies])
    features = sparse.hstack([each.csr() for each in copies], format="csr", dtype=float)
    common = np.flatnonzero(np.bincount(features.indices, minlength=len(ids)) > 1)
    features.data *= scales[features.indices]
    columns, weights, bias = hyperplane(features[:, common], examples.is_correct, settings["cost"], seed)
    return Weights.of(ids[common[columns]], weights * scales[common[columns]], {"bias": bias})


def leads(weights: Weights, examples: Examples) -> np.ndarray:
    return sum(map(weights.scores, _copies(examples))) + weights.facts["bias"]


def _copies(examples: Examples) -> list[FeatureMatrix]:
    strata = Column.of(["relaxed", "conservative"]).take(examples.is_conservative.astype(np.intp))
    return [examples.copy_for(examples.relations), examples.matrix, examples.copy_for(strata)]
