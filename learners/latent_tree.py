"""Latent antecedent trees (Fernandes et al. 2012), trained online with averaged weights."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numba import njit
from scipy import sparse

ROOT = -1
STEPS = ("cmu", "passive-aggressive", "perceptron")
ROOT_LOSS = 1.5


class Choices(NamedTuple):
    """The edges that mentions choose from, one for each row of the features. A mention's first is to the root."""

    bounds: np.ndarray  # each mention's first row, and then the number of rows
    antecedent: np.ndarray  # for each row, an earlier mention or ROOT


@dataclass(kw_only=True)
class LatentTree:
    """A document whose best tree gives the wrong clusters moves the weights towards its best correct tree.

    With Δ the difference of the trees' features, `step` is loss/‖Δ‖ (`cmu`), (loss - w·Δ)/‖Δ‖² (`passive-aggressive`)
    or 1 (`perceptron`). The loss is 1 for each mention with another parent, or `ROOT_LOSS` where that is the root.
    In training, a wrong edge starts `margin` times its loss ahead. The weights are the mean of `runs` trainings.
    """

    epochs: int = 15
    step: str = "cmu"
    averaged: bool = True
    margin: float = 0.0
    runs: int = 1
    seed: int = 0

    def fit(self, features: sparse.csr_array, choices: Choices, clusters: np.ndarray, documents: np.ndarray) -> Self:
        """`documents` are starts and stops among the mentions. Sets `weights_`, and `errors_` by epoch."""
        if self.step not in STEPS:
            raise ValueError(f'There is no step "{self.step}". The choices are: {", ".join(STEPS)}.')
        indptr, bounds, antecedent, clusters = (np.array(a, np.int64) for a in (features.indptr, *choices, clusters))
        data = (features.indices, indptr, bounds, antecedent, clusters)
        random, step = np.random.default_rng(self.seed), STEPS.index(self.step)
        self.weights_, errors = np.zeros(features.shape[1]), np.zeros(self.epochs)
        for _ in range(self.runs):
            weights, sums = np.zeros((2, features.shape[1]))
            for epoch in range(self.epochs):
                order = np.array(documents[random.permutation(len(documents))], np.int64, order="C")
                errors[epoch] += _train_epoch(*data, order, weights, sums, epoch * len(order), step, self.margin)
            self.weights_ += (weights - self.averaged * sums / max(self.epochs * len(documents), 1)) / self.runs
        self.errors_ = (errors / max(self.runs * np.diff(documents).sum(), 1)).tolist()
        return self

    def predict(self, features: sparse.csr_array, choices: Choices) -> np.ndarray:
        return best_clusters(features @ self.weights_, choices)


def best_clusters(scores: np.ndarray, choices: Choices) -> np.ndarray:
    """Each mention takes its best edge, and the earliest of equals. A cluster is named by its first mention."""
    return _clusters(np.array(scores, np.float64), *(np.array(array, np.int64) for array in choices))


def likeliest_clusters(scores: np.ndarray, bounds: np.ndarray, antecedent: np.ndarray) -> np.ndarray:
    """Each mention joins the cluster whose members are together its likeliest antecedent, or begins one.

    `scores` are the edges' log-probabilities, up to a constant for each mention.
    """
    clusters = np.arange(len(bounds) - 1)
    for mention, edges in enumerate(map(slice, bounds[:-1], bounds[1:])):
        choices, which = np.unique(np.append(mention, clusters[antecedent[edges][1:]]), return_inverse=True)
        clusters[mention] = choices[np.bincount(which, np.exp(scores[edges] - scores[edges].max())).argmax()]
    return clusters


@njit("int64[::1](float64[::1], int64[::1], int64[::1])", cache=True)
def _clusters(scores: np.ndarray, bounds: np.ndarray, antecedent: np.ndarray) -> np.ndarray:
    clusters = np.arange(len(bounds) - 1)
    for mention in range(len(clusters)):
        parent = antecedent[bounds[mention] + np.argmax(scores[bounds[mention] : bounds[mention + 1]])]
        if parent != ROOT:
            clusters[mention] = clusters[parent]
    return clusters


@njit(
    "int64(Array(int32, 1, 'C', readonly=True), int64[::1], int64[::1], int64[::1], int64[::1], int64[:, ::1],"
    " float64[::1], float64[::1], int64, int64, float64)",
    cache=True,
)
def _train_epoch(
    indices: np.ndarray,
    indptr: np.ndarray,
    bounds: np.ndarray,
    antecedent: np.ndarray,
    clusters: np.ndarray,
    documents: np.ndarray,
    weights: np.ndarray,
    sums: np.ndarray,
    seen: int,
    step: int,
    margin: float,
) -> int:
    """One pass. Each update, times the documents seen before it, goes to the sums, from which the average follows."""
    delta, errors = np.zeros(len(weights)), 0
    for start, stop in documents:
        chosen = np.empty((stop - start, 2), np.int64)  # the rows of the latent tree and of the predicted one
        wrong = 0
        for mention in range(start, stop):
            first, last = bounds[mention], bounds[mention + 1]
            scores, correct = np.zeros(last - first), np.zeros(last - first, np.bool_)
            for row in range(first, last):
                for column in indices[indptr[row] : indptr[row + 1]]:
                    scores[row - first] += weights[column]
                correct[row - first] = row > first and clusters[antecedent[row]] == clusters[mention]
            correct[0] = not correct.any()
            latent, predicted, best = -1, 0, -np.inf
            for at in range(last - first):
                if correct[at] and (latent < 0 or scores[at] > scores[latent]):
                    latent = at
                ahead = scores[at] + (0.0 if correct[at] else margin if at else margin * ROOT_LOSS)
                if ahead > best:
                    predicted, best = at, ahead
            chosen[mention - start, 0], chosen[mention - start, 1] = first + latent, first + predicted
            wrong += not correct[predicted]
        if wrong:
            errors += wrong
            loss, touched = 0.0, [np.int32(0) for _ in range(0)]
            for latent, predicted in chosen:
                if latent != predicted:
                    loss += ROOT_LOSS if antecedent[predicted] == ROOT else 1.0
                    for row, sign in ((latent, 1.0), (predicted, -1.0)):
                        for column in indices[indptr[row] : indptr[row + 1]]:
                            delta[column] += sign
                            touched.append(column)
            changes, norm, lead = np.zeros(len(touched)), 0.0, 0.0
            for at, column in enumerate(touched):  # a column's change is taken at its first occurrence
                changes[at], delta[column] = delta[column], 0.0
                norm += changes[at] ** 2
                lead += changes[at] * weights[column]
            if norm:
                size = (loss / np.sqrt(norm), max(loss - lead, 0.0) / norm, 1.0)[step]
                for at, column in enumerate(touched):
                    weights[column] += size * changes[at]
                    sums[column] += size * changes[at] * seen
        seen += 1
    return errors
