"""A logistic layer that mends the network's own answer, from what the network read. It is the same for all slots."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from learners.offset_logistic import OffsetLogistic
from pipeline.events.weights import Weights
from pipeline.slots.examples import Examples

PARTS = ("late_answer", "attention")


def fit(examples: Examples, settings: Mapping[str, Any], seed: int) -> Weights:
    vectors = _vectors(examples)
    count = max(len(vectors), 1)
    mean = vectors.sum(axis=0) / count
    scale = np.sqrt(np.square(vectors - mean).sum(axis=0) / count) + 0.01
    learner = OffsetLogistic(variance=0.001).fit(
        sparse.csr_array((len(vectors), 0)), examples.is_correct, _odds(examples), dense=(vectors - mean) / scale
    )
    return Weights({"mean": mean, "dense": learner.dense_weights_[0] / scale}, {})


def leads(weights: Weights, examples: Examples) -> np.ndarray:
    return _odds(examples) + (_vectors(examples) - weights.arrays["mean"]) @ weights.arrays["dense"]


def _odds(examples: Examples) -> np.ndarray:
    return examples.reading["odds"][:, 0].astype(float)


def _vectors(examples: Examples) -> np.ndarray:
    return np.hstack([examples.reading[name] for name in PARTS], dtype=np.float32)
