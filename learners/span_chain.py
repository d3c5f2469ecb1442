"""A CRF's opinion of every span: the probability that its labels begin there and run exactly so far."""

from typing import NamedTuple, Self

import numpy as np
from numba import njit
from scipy import sparse

from learners.crf import Crf
from learners.span_labels import labels_of, sharing_of, without_overlaps

MARGIN, MISS_MARGIN = 200.0, 550.0
TEMPERATURE = MARGIN / 2  # a perceptron's scores are no log-probabilities, but its margin gives their scale


class SpanChain(NamedTuple):
    """A CRF over the labels of `span_labels`."""

    columns: np.ndarray  # of the features that have weights
    weights: np.ndarray
    transitions: np.ndarray
    usual: np.ndarray  # the mean number of features of a word in training

    @classmethod
    def fit(cls, features: sparse.csr_array, spans: np.ndarray, sentences: np.ndarray, kinds: int, seed: int) -> Self:
        """`spans` has a row of first word, last word and kind for each. Of two that overlap, the longer is learned."""
        labels = labels_of(features.shape[0], without_overlaps(spans.tolist()))
        crf = Crf(epochs=10, margin=MARGIN, miss_margin=MISS_MARGIN, seed=seed)
        crf.fit(features, labels, sentences, np.zeros_like(labels), sharing_of(np.eye(kinds) / 2, 1 / 4))
        usual = np.diff(features.indptr[sentences]).sum() / np.diff(sentences).sum()
        weights, transitions = ((each / TEMPERATURE).astype(np.float32) for each in (crf.weights_, crf.transitions_[0]))
        return cls(crf.columns_, weights, transitions, np.array(max(usual, 1)))

    def probabilities(self, features: sparse.csr_array, starts_sentence: np.ndarray, longest: int) -> np.ndarray:
        """For each first word, length less one, and kind."""
        return span_marginals(features[:, self.columns] @ self.weights, self.transitions, starts_sentence, longest)


def span_marginals(
    scores: np.ndarray, transitions: np.ndarray, starts_sentence: np.ndarray, longest: int
) -> np.ndarray:
    """The same from each word's scores, which are on the scale of log-probabilities."""
    scores, steps = scores.astype(float), np.exp(transitions.astype(float) - transitions.max())
    bounds = np.append(np.flatnonzero(starts_sentence), len(scores))
    return _span_marginals(np.exp(scores - scores.max(axis=1, keepdims=True)), steps, bounds, longest)


@njit("float32[:, :, ::1](float64[:, ::1], float64[:, ::1], int64[::1], int64)", cache=True)
def _span_marginals(emissions: np.ndarray, steps: np.ndarray, bounds: np.ndarray, longest: int) -> np.ndarray:
    """Forward and backward, with each word's `emissions` scaled so that its forward sums come to 1."""
    labels = emissions.shape[1]  # so few that loops are faster than products of arrays
    forward, backward = np.empty_like(emissions), np.ones_like(emissions)
    found = np.zeros((len(emissions), longest, labels // 2), np.float32)
    for start, stop in zip(bounds[:-1], bounds[1:]):  # noqa: B905, RUF007 (numba has neither)
        for at in range(start, stop):
            total = 0.0
            for label in range(labels):
                arriving = steps[-1, label] if at == start else 0.0
                for before in range(labels if at > start else 0):
                    arriving += forward[at - 1, before] * steps[before, label]
                forward[at, label] = arriving
                total += arriving * emissions[at, label]
            for label in range(labels):
                emissions[at, label] /= total
                forward[at, label] *= emissions[at, label]
        for at in range(stop - 2, start - 1, -1):
            for label in range(labels):
                leaving = 0.0
                for after in range(labels):
                    leaving += steps[label, after] * (emissions[at + 1, after] * backward[at + 1, after])
                backward[at, label] = leaving
        for first in range(start, stop):
            for kind in range(found.shape[2]):
                label, inside = 2 * kind + 1, 2 * kind + 2
                so_far = forward[first, label]
                for last in range(first, min(first + longest, stop)):
                    whole = so_far * backward[last, label]
                    so_far *= steps[label, inside] * emissions[last + 1, inside] if last + 1 < stop else 0.0
                    found[first, last - first, kind] = whole - so_far * backward[min(last + 1, stop - 1), inside]
                    label = inside
    return found
