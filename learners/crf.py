"""A linear-chain CRF over binary features, trained online: by the structured perceptron (Collins 2002), or
by passive-aggressive steps (Crammer et al. 2006).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from learners import crf_kernels
from learners.crf_kernels import LANES, OUTSIDE


@dataclass(kw_only=True)
class Crf:
    """Labels are whole numbers, and sequences are the rows from a start up to a stop.

    A token's context, such as its tag, adds transitions of its own to the shared ones, which context 0 has alone.
    In training, a wrong label starts `margin` ahead of the right one, and a wrong `OUTSIDE` starts `miss_margin` ahead.
    """

    epochs: int = 15
    aggressive: bool = False
    averaged: bool = True
    margin: float = 0.0
    miss_margin: float = 0.0
    seed: int = 0

    def fit(
        self,
        features: sparse.csr_array,
        labels: np.ndarray,
        sequences: np.ndarray,
        contexts: np.ndarray,
        sharing: np.ndarray | None = None,
    ) -> Self:
        """Sets `weights_`, with a row for each of the columns `columns_`, `transitions_` and `errors_` by epoch.

        An update for label i moves label j by `sharing[i, j]`, so that related labels learn from each other.
        `labels` may have a row for each of several readings, and `sequences` then a third column that names theirs.
        """
        labels = np.atleast_2d(labels)
        sequences = np.pad(sequences, [(0, 0), (0, 3 - sequences.shape[1])])
        sharing = np.eye(labels.max(initial=0) + 1) if sharing is None else sharing
        n_labels, n_contexts = len(sharing), int(contexts.max(initial=0)) + 1
        margins = np.full((n_labels, n_labels), self.margin)
        margins[:, OUTSIDE] = self.miss_margin
        np.fill_diagonal(margins, 0)
        margins, sharing = _padded(margins), _padded(sharing)
        rows = np.zeros(features.shape[1], np.int32)
        weights, weight_sums = (_aligned_zeros(len(rows) + 1, margins.shape[1]) for _ in range(2))
        transitions = _aligned_zeros(n_contexts * (n_labels + 1), margins.shape[1])
        transition_sums = np.zeros(transitions.shape)
        indices = features.indices.astype(np.int32, copy=False).view(np.uint32)
        data = (features.indptr.astype(np.int64), indices, _int32(labels), _int32(contexts))
        state = (rows, weights, weight_sums, transitions, transition_sums)
        random, seen, used = np.random.default_rng(self.seed), 0, 1
        self.errors_ = []
        for _ in range(self.epochs):
            order = np.array(sequences[random.permutation(len(sequences))], np.int64, order="C")
            used, errors = crf_kernels.train_epoch(*data, order, margins, sharing, *state, seen, used, self.aggressive)
            seen += len(sequences)
            self.errors_.append(errors / max(int(np.diff(sequences[:, :2]).sum()), 1))
        self.columns_ = np.flatnonzero(rows)
        kept, steps = rows[self.columns_], max(seen, 1) if self.averaged else np.inf
        self.weights_ = (weights[kept] - weight_sums[kept] / steps)[:, :n_labels]
        averaged = (transitions - transition_sums / steps)[:, :n_labels]
        self.transitions_ = averaged.reshape(n_contexts, n_labels + 1, n_labels).astype(np.float32)
        return self

    def predict(self, features: sparse.csr_array, sequences: np.ndarray, contexts: np.ndarray) -> np.ndarray:
        return viterbi(features[:, self.columns_] @ self.weights_, self.transitions_, sequences, contexts)


def viterbi(scores: np.ndarray, transitions: np.ndarray, sequences: np.ndarray, contexts: np.ndarray) -> np.ndarray:
    """The best labels of each sequence. Ties go to the lowest label.

    `transitions[context, previous, label]` has a last `previous` for the start of a sequence.
    """
    n_contexts, _, n_labels = transitions.shape
    if scores.shape[1] != n_labels or contexts.max(initial=0) >= n_contexts:
        raise ValueError("The scores and contexts do not fit the transitions.")
    table, sequences = _padded(transitions.reshape(-1, n_labels)), np.array(sequences, np.int64, order="C")
    return crf_kernels.decode(_padded(scores), table, n_labels, sequences, _int32(contexts))


def _int32(values: np.ndarray) -> np.ndarray:
    return np.array(values, np.int32, order="C")


def _padded(matrix: np.ndarray) -> np.ndarray:
    padded = _aligned_zeros(len(matrix), -(-matrix.shape[1] // LANES) * LANES)
    padded[:, : matrix.shape[1]] = matrix
    return padded


def _aligned_zeros(rows: int, width: int) -> np.ndarray:
    """Rows that start on cache lines. Pages that are never written take no memory."""
    memory = np.zeros(rows * width + 16, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + rows * width].reshape(rows, width)
