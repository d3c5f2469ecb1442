"""Canonical correlation analysis with a ridge, in closed form."""

from dataclasses import dataclass
from typing import Self

import numpy as np


@dataclass(kw_only=True)
class Cca:
    """`ridge` is added to each side's variances, as a share of their mean. It lets few pairs fit many dimensions."""

    ridge: float = 0.1

    def fit(self, left: np.ndarray, right: np.ndarray) -> Self:
        """Rows are pairs. Sets `left_` and `right_` for `project`, which weigh each direction by its correlation."""
        means = left.mean(axis=0), right.mean(axis=0)
        left, right = left - means[0], right - means[1]
        whiten_left, whiten_right = self._whitening(left), self._whitening(right)
        u, self.correlations_, v = np.linalg.svd(whiten_left @ left.T @ right @ whiten_right, full_matrices=False)
        self.left_ = np.vstack([means[0], whiten_left @ u * self.correlations_])
        self.right_ = np.vstack([means[1], whiten_right @ v.T * self.correlations_])
        return self

    def _whitening(self, centred: np.ndarray) -> np.ndarray:
        variances, axes = np.linalg.eigh(centred.T @ centred)
        return axes / np.sqrt(variances.clip(0) + self.ridge * variances.mean() + 1e-9) @ axes.T


def project(vectors: np.ndarray, projection: np.ndarray) -> np.ndarray:
    """The first row of a projection is the mean to take away."""
    return (vectors - projection[0]) @ projection[1:]


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)
