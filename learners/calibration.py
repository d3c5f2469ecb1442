"""Raw scores as probabilities, by Platt scaling (Platt 1999) with a slope on each side of zero."""

from dataclasses import astuple, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

LEAST_SLOPE = 0.01  # keeps the order of the scores, whatever the examples say
PRIOR = np.array([[0.1, 0, 0], [0, 0.2, -0.1], [0, -0.1, 0.2]])
"""The precision of a weak prior, which holds the intercept to 0 and the standardised slopes to 1 and to each other."""


@dataclass(frozen=True)
class Calibration:
    """A rising map from a score to the probability of being right.

    A score is a lead or a log-odds of any scale, with zero where its system is undecided. The many candidates that a
    system rejects have a slope of their own, so that they do not bend the curve for the few that it accepts.
    """

    intercept: float
    slope_below: float
    slope_above: float

    @classmethod
    def fit(cls, scores: ArrayLike, right: ArrayLike) -> Self:
        """Platt's softened targets and the prior keep it finite on few examples, on one class and on none."""
        from scipy.optimize import minimize

        scores, right = np.asarray(scores, float), np.asarray(right, bool)
        scale = float(abs(scores).mean()) if scores.any() else 1.0
        targets = np.where(right, (right.sum() + 1) / (right.sum() + 2), 1 / ((~right).sum() + 2))
        terms = _terms(scores / scale)
        start = np.array([0.0, 1, 1])

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds, pull = terms @ weights, PRIOR @ (weights - start)
            misfit = np.logaddexp(0, odds).sum() - targets @ odds
            return misfit + (weights - start) @ pull / 2, (_sigmoid(odds) - targets) @ terms + pull

        bounds = [(None, None), (LEAST_SLOPE, None), (LEAST_SLOPE, None)]
        intercept, below, above = minimize(loss, start, jac=True, bounds=bounds).x.tolist()
        return cls(intercept, below / scale, above / scale)

    def __call__(self, scores: ArrayLike) -> np.ndarray:
        return _sigmoid((_terms(np.asarray(scores, float)) * astuple(self)).sum(axis=1))

    def best_cut(self, scores: ArrayLike, right: ArrayLike, gold: int) -> float:
        """The score from which a candidate raises F1: where its confidence is half the best F1 (Lipton et al. 2014)."""
        hits = np.cumsum(np.asarray(right, bool)[np.argsort(-np.asarray(scores, float))])
        half = np.clip((hits / (np.arange(len(hits)) + 1 + gold)).max(initial=0), 0.1, 0.5)
        lead = np.log(half / (1 - half)) - self.intercept
        return float(lead / (self.slope_above if lead > 0 else self.slope_below))


def _terms(scores: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(scores)), np.minimum(scores, 0), np.maximum(scores, 0)])


def _sigmoid(odds: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -odds))
