"""A log-linear choice of one row from each group, over a few dense features."""

from collections.abc import Sequence

import numpy as np


def fit_choice(groups: Sequence[np.ndarray], right: Sequence[int], prior: np.ndarray, *, pull: float) -> np.ndarray:
    """The likeliest weights under a Gaussian around `prior`, whose precision is `pull`. Few groups move them little."""
    from scipy.optimize import minimize

    if not groups:
        return prior
    rows, sizes = np.vstack(groups), np.array([len(group) for group in groups])
    starts = np.cumsum(sizes) - sizes
    observed = rows[starts + right].sum(axis=0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, moved = rows @ weights, weights - prior
        totals = np.logaddexp.reduceat(scores, starts)
        expected = np.exp(scores - totals.repeat(sizes)) @ rows
        return totals.sum() - observed @ weights + pull * moved @ moved / 2, expected - observed + pull * moved

    return minimize(loss, prior, jac=True, method="L-BFGS-B").x


def probabilities(scores: np.ndarray) -> np.ndarray:
    return np.exp(scores - np.logaddexp.reduce(scores))
