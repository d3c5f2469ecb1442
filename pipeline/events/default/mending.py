"""Adding what some marked rows teach to the weights of sparse features."""

import numpy as np

from pipeline.events.weights import Weights

NOTHING = Weights({"ids": np.empty(0, np.uint64), "weights": np.empty(0, np.float32)}, {})


def plus(old: Weights, ids: np.ndarray, changes: np.ndarray) -> Weights:
    """The weights with these changes, and all else as it was."""
    merged, places = np.unique(np.append(old.arrays["ids"], ids), return_inverse=True)
    sums = np.zeros((len(merged), *changes.shape[1:]), np.float32)
    np.add.at(sums, places, np.concatenate([old.arrays["weights"], changes]))
    return Weights(old.arrays | Weights.of(merged, sums, {}).arrays, old.facts)
