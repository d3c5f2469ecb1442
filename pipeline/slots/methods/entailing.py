"""A logistic layer that mends the network's own answer from its vectors of the claim. It is the same for all slots."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from features import Column
from learners.offset_logistic import OffsetLogistic
from pipeline.events.weights import Weights
from pipeline.slots.examples import Examples

FREEDOM = 10  # of the bias and of the answer's own weight, beside a dimension of the vectors


def fit(examples: Examples, settings: Mapping[str, Any], seed: int) -> Weights:
    return fit_layer(examples, _one_group(examples), settings["unseen_variance"])


def leads(weights: Weights, examples: Examples) -> np.ndarray:
    return layer_leads(weights, examples, _one_group(examples))


def fit_layer(examples: Examples, groups: Column, variance: float) -> Weights:
    """Each group has its own weights, which have a part in common."""
    vectors, names = examples.reading["vectors"].astype(np.float32), sorted(set(groups.to_list())) or [""]
    if not len(vectors):
        vectors = np.zeros((1, vectors.shape[1]), np.float32)
    standard = {"mean": vectors.mean(axis=0), "scale": vectors.std(axis=0) + 0.01}
    learner = OffsetLogistic(variance=variance).fit(
        sparse.csr_array((len(examples), 0)),
        examples.is_correct,
        _odds(examples),
        dense=_inputs(examples, standard),
        groups=np.column_stack([groups == name for name in names]),
    )
    return Weights(standard | {"layer": learner.dense_weights_}, {"groups": names})


def layer_leads(weights: Weights, examples: Examples, groups: Column) -> np.ndarray:
    """In a group that training never met, the network's answer stands."""
    found, inputs = _odds(examples), _inputs(examples, weights.arrays)
    for name, layer in zip(weights.facts["groups"], weights.arrays["layer"], strict=True):
        found[groups == name] += inputs[groups == name] @ layer
    return found


def _inputs(examples: Examples, standard: Mapping[str, np.ndarray]) -> np.ndarray:
    vectors = (examples.reading["vectors"] - standard["mean"]) / standard["scale"]
    return np.column_stack([vectors, np.float32(FREEDOM * np.column_stack([np.ones(len(vectors)), _odds(examples)]))])


def _odds(examples: Examples) -> np.ndarray:
    return examples.reading["odds"][:, 0].astype(float)


def _one_group(examples: Examples) -> Column:
    return examples.slots.prefix(0)
