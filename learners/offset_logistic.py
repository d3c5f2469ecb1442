"""Logistic regression that mends the log-odds of an earlier model, and so stays near it on little data."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit


@dataclass(kw_only=True)
class OffsetLogistic:
    """A row's log-odds are its offset, its sparse features' weights, and its dense ones times its group's weights.

    Each weight has a normal prior of `variance` around zero. The groups' dense weights also have a part in common.
    """

    variance: float = 1.0
    iterations: int = 60

    def fit(
        self,
        features: sparse.csr_array,
        targets: np.ndarray,
        offsets: np.ndarray,
        *,
        importance: np.ndarray | float = 1.0,
        dense: np.ndarray | None = None,
        groups: np.ndarray | None = None,
    ) -> Self:
        """Targets are probabilities, and `groups` has a one in each row. Sets `weights_` and `dense_weights_`."""
        from scipy.optimize import minimize

        rows, width = features.shape
        values = np.zeros((rows, 0), np.float32) if dense is None else dense
        members = [np.flatnonzero(column) for column in (np.ones((rows, 1)) if groups is None else groups).T]
        blocks = [values[each] for each in members]

        def parts(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            table = flat[width:].reshape(len(members) + 1, values.shape[1])
            return flat[:width], (table[1:] + table[0]).astype(np.float32)

        def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
            weights, by_group = parts(flat)
            odds = offsets + features @ weights
            for each, block, own in zip(members, blocks, by_group, strict=True):
                odds[each] += block @ own
            errors = (importance * (expit(odds) - targets)).astype(np.float32)
            slopes = np.array([errors[each] @ block for each, block in zip(members, blocks, strict=True)])
            misfit = (importance * (np.logaddexp(0, odds) - targets * odds)).sum()
            gradient = np.concatenate([errors @ features, slopes.sum(axis=0), slopes.ravel()])
            return misfit + flat @ flat / 2 / self.variance, gradient + flat / self.variance

        flat = np.zeros(width + (len(members) + 1) * values.shape[1])
        if rows:
            flat = minimize(loss, flat, jac=True, method="L-BFGS-B", options={"maxiter": self.iterations}).x
        self.weights_, self.dense_weights_ = parts(flat)
        return self
