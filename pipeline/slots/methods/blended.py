"""For the slots that training has seen: the network's layer and the SVM of `linear`, with their leads added."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pipeline.events.weights import Weights
from pipeline.slots.examples import Examples
from pipeline.slots.methods import entailing, shared

units = shared.units


def fit(examples: Examples, settings: Mapping[str, Any], seed: int) -> Weights:
    dense, sparse = (method.fit(examples, settings, seed) for method in (entailing, shared))
    return Weights(dense.arrays | sparse.arrays, dense.facts | sparse.facts)


def leads(weights: Weights, examples: Examples) -> np.ndarray:
    return entailing.leads(weights, examples) + 3 * shared.leads(weights, examples)
