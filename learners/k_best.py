"""The exact k best paths of a linear chain, by Viterbi with a sorted list in each cell."""

import numpy as np
from numba import njit


def best_paths(scores: np.ndarray, transitions: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The labels and the totals of one sequence's best paths, best first. There are fewer where fewer exist.

    `transitions[previous, label]` has a last `previous` for the start.
    """
    return _best_paths(np.array(scores, np.float64, order="C"), np.array(transitions.T, np.float64, order="C"), k)


@njit(cache=True, inline="always")
def _keep_best(totals: np.ndarray, steps: np.ndarray, best: np.ndarray, sources: np.ndarray) -> None:
    """Fill `best` with the highest of `totals[previous, rank] + steps[previous]`, and `sources` with their cells."""
    k = len(best)
    for previous in range(len(totals)):
        for rank in range(k):
            total = totals[previous, rank] + steps[previous]
            if total <= best[k - 1]:
                break
            at = k - 1
            while at and best[at - 1] < total:
                best[at], sources[at] = best[at - 1], sources[at - 1]
                at -= 1
            best[at], sources[at] = total, previous * k + rank


@njit("Tuple((int32[:, ::1], float64[::1]))(float64[:, ::1], float64[:, ::1], int64)", cache=True)
def _best_paths(scores: np.ndarray, arrivals: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    length, n_labels = scores.shape
    totals, sources = np.full((length, n_labels, k), -np.inf), np.zeros((length, n_labels, k), np.int64)
    for label in range(n_labels):
        totals[0, label, 0] = scores[0, label] + arrivals[label, n_labels]
    for token in range(1, length):
        for label in range(n_labels):
            _keep_best(totals[token - 1], arrivals[label], totals[token, label], sources[token, label])
            for rank in range(k):
                totals[token, label, rank] += scores[token, label]
    best, ends = np.full(k, -np.inf), np.zeros(k, np.int64)
    _keep_best(totals[length - 1], np.zeros(n_labels), best, ends)
    found = int((best > -np.inf).sum())
    paths = np.empty((found, length), np.int32)
    for number in range(found):
        cell = ends[number]
        for token in range(length - 1, -1, -1):
            paths[number, token] = cell // k
            cell = sources[token, cell // k, cell % k]
    return paths, best[:found].copy()
