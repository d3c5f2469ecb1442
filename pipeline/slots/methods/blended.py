"""For the slots that training has seen: the network's layer and the SVM of `linear`, with their leads added."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pipeline.events.weights import Weights
from pipeline.slots.examples import Examples
from pipeline.slots.methods import entailing, shared

units = shared.units


def fit(examples: Examples, settings: Mapping[str, Any], seed: int) -> Weights:
    dense = entailing.fit_layer(examples, units(examples), settings["variance"])
    sparse = shared.fit(examples, settings, seed)
    return Weights(dense.arrays | sparse.arrays, dense.facts | sparse.facts | {"svm_weight": settings["svm_weight"]})


def leads(weights: Weights, examples: Examples) -> np.ndarray:
    layer = entailing.layer_leads(weights, examples, units(examples))
    return layer + weights.facts["svm_weight"] * shared.leads(weights, examples)
