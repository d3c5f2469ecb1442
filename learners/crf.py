"""A linear-chain CRF over binary features, trained by the averaged structured perceptron (Collins 2002)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numba import njit
from scipy import sparse

OUTSIDE = 0
"""The label of a token that is in no span."""
LANES = 8  # rows of weights are padded to whole vectors of the processor


@dataclass(kw_only=True)
class Crf:
    """Labels are whole numbers, and sequences are the rows from a start up to a stop.

    A token's context, such as its tag, adds transitions of its own to the shared ones, which context 0 has alone.
    In training, a wrong label starts `margin` ahead of the right one, and a wrong `OUTSIDE` starts `miss_margin` ahead.
    """

    epochs: int = 15
    margin: float = 0.0
    miss_margin: float = 0.0
    seed: int = 0

    def fit(self, features: sparse.csr_array, labels: np.ndarray, sequences: np.ndarray, contexts: np.ndarray) -> Self:
        """Sets `weights_`, with a row for each of the columns `columns_`, `transitions_` and `errors_` by epoch."""
        n_labels, n_contexts = int(labels.max(initial=0)) + 1, int(contexts.max(initial=0)) + 1
        width = -(-n_labels // LANES) * LANES
        # A feature gets the next free row at its first update, so most of these pages are never touched.
        rows = np.zeros(features.shape[1], np.int32)
        weights, weight_sums = (np.zeros((len(rows) + 1, width), dtype) for dtype in (np.float32, np.float64))
        transitions = np.zeros((n_contexts, n_labels + 1, width), np.float32)
        transition_sums = np.zeros(transitions.shape)
        data = (features.indptr.astype(np.int64), features.indices.view(np.uint32), _int32(labels), _int32(contexts))
        random, seen, used = np.random.default_rng(self.seed), 0, 1
        self.errors_ = []
        for _ in range(self.epochs):
            order = np.ascontiguousarray(sequences[random.permutation(len(sequences))], np.int64)
            state = (rows, weights, weight_sums, transitions, transition_sums)
            used, errors = _train_epoch(*data, order, *state, seen, used, self.margin, self.miss_margin)
            seen += len(sequences)
            self.errors_.append(errors / max(int(np.diff(sequences).sum()), 1))
        self.columns_ = np.flatnonzero(rows)
        kept, steps = rows[self.columns_], max(seen, 1)
        self.weights_ = (weights[kept] - weight_sums[kept] / steps)[:, :n_labels].astype(np.float32)
        self.transitions_ = (transitions - transition_sums / steps)[:, :, :n_labels].astype(np.float32)
        return self

    def predict(self, features: sparse.csr_array, sequences: np.ndarray, contexts: np.ndarray) -> np.ndarray:
        return viterbi(features[:, self.columns_] @ self.weights_, self.transitions_, sequences, contexts)


def viterbi(scores: np.ndarray, transitions: np.ndarray, sequences: np.ndarray, contexts: np.ndarray) -> np.ndarray:
    """The best labels of each sequence. Ties go to the lowest label.

    `transitions[context, previous, label]` has a last `previous` for the start of a sequence.
    """
    return _decode(
        np.array(scores, np.float32, order="C"),
        np.array(transitions, np.float32, order="C"),
        np.array(sequences, np.int64, order="C"),
        _int32(contexts),
    )


def _int32(values: np.ndarray) -> np.ndarray:
    return np.array(values, np.int32)


@njit(cache=True, fastmath={"nnan", "nsz"})
def _best_path(scores: np.ndarray, transitions: np.ndarray, contexts: np.ndarray, path: np.ndarray) -> None:
    """Turn `scores` into the best score of a path to each label, then walk back. No pointers are kept on the way."""
    n_labels, width = transitions.shape[1] - 1, scores.shape[1]
    best = np.empty(width, np.float32)
    for label in range(width):
        scores[0, label] += transitions[contexts[0], n_labels, label]
    for token in range(1, len(path)):
        table = transitions[contexts[token]]
        for label in range(width):
            best[label] = scores[token - 1, 0] + table[0, label]
        for previous in range(1, n_labels):
            score = scores[token - 1, previous]
            for label in range(width):
                best[label] = max(best[label], score + table[previous, label])
        for label in range(width):
            scores[token, label] += best[label]
    path[-1] = np.argmax(scores[len(path) - 1, :n_labels])
    for token in range(len(path) - 1, 0, -1):
        for previous in range(n_labels):
            best[previous] = scores[token - 1, previous] + transitions[contexts[token], previous, path[token]]
        path[token - 1] = np.argmax(best[:n_labels])


@njit("int32[::1](float32[:, ::1], float32[:, :, ::1], int64[:, ::1], int32[::1])", cache=True)
def _decode(scores: np.ndarray, transitions: np.ndarray, sequences: np.ndarray, contexts: np.ndarray) -> np.ndarray:
    labels = np.full(len(scores), OUTSIDE, np.int32)
    for start, stop in sequences:
        _best_path(scores[start:stop], transitions, contexts[start:stop], labels[start:stop])
    return labels


@njit(cache=True)
def _add_rows(total: np.ndarray, weights: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> None:
    """Four rows at a time, which keeps the processor's loads in flight."""
    whole = len(columns) - len(columns) % 4
    for at in range(0, whole, 4):
        a, b, c, d = rows[columns[at]], rows[columns[at + 1]], rows[columns[at + 2]], rows[columns[at + 3]]
        for label in range(len(total)):
            total[label] += (weights[a, label] + weights[b, label]) + (weights[c, label] + weights[d, label])
    for at in range(whole, len(columns)):
        for label in range(len(total)):
            total[label] += weights[rows[columns[at]], label]


@njit(
    "UniTuple(int64, 2)(int64[::1], Array(uint32, 1, 'C', readonly=True), int32[::1], int32[::1], int64[:, ::1],"
    " int32[::1], float32[:, ::1], float64[:, ::1], float32[:, :, ::1], float64[:, :, ::1],"
    " int64, int64, float32, float32)",
    cache=True,
)
def _train_epoch(
    indptr: np.ndarray,
    indices: np.ndarray,
    labels: np.ndarray,
    contexts: np.ndarray,
    sequences: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    weight_sums: np.ndarray,
    transitions: np.ndarray,
    transition_sums: np.ndarray,
    seen: int,
    used: int,
    margin: float,
    miss_margin: float,
) -> tuple[int, int]:
    """One pass. Each update, times the sequences seen before it, goes to the sums, from which the average follows."""
    errors, start_label = 0, transitions.shape[1] - 1
    for start, stop in sequences:
        gold, path = labels[start:stop], np.empty(stop - start, np.int32)
        scores = np.full((stop - start, weights.shape[1]), margin, np.float32)
        for at in range(stop - start):
            scores[at, OUTSIDE] = miss_margin
            scores[at, gold[at]] = 0
            _add_rows(scores[at], weights, rows, indices[indptr[start + at] : indptr[start + at + 1]])
        _best_path(scores, transitions, contexts[start:stop], path)
        for at in range(stop - start):
            wrong = path[at] != gold[at]
            errors += wrong
            for chosen, step in ((gold, 1), (path, -1)):
                label, previous = chosen[at], chosen[at - 1] if at else start_label
                if wrong or (at and path[at - 1] != gold[at - 1]):
                    for context in range(len(transitions)):
                        change = 2 * step if context and context == contexts[start + at] else step
                        transitions[context, previous, label] += change
                        transition_sums[context, previous, label] += change * seen
                if wrong:
                    for column in indices[indptr[start + at] : indptr[start + at + 1]]:
                        if not rows[column]:
                            rows[column], used = used, used + 1
                        weights[rows[column], label] += step
                        weight_sums[rows[column], label] += step * seen
        seen += 1
    return used, errors
