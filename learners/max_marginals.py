"""The max-marginals of a linear chain: how good the best path through each label of each token is."""

import numpy as np
from numba import njit


def max_marginals(
    scores: np.ndarray, transitions: np.ndarray, sequences: np.ndarray, contexts: np.ndarray
) -> np.ndarray:
    """For each token and label, the total of the best path through it less that of the best path of all.

    The arguments are those of `crf.viterbi`, and the sequences cover all tokens.
    """
    steps = np.array(transitions, np.float64, order="C")
    arrivals = np.array(steps.transpose(0, 2, 1), order="C")
    bounds, contexts = np.array(sequences, np.int64, order="C"), np.array(contexts, np.int64)
    return _max_marginals(np.array(scores, np.float64, order="C"), steps, arrivals, bounds, contexts)


@njit(cache=True, inline="always")
def _advance(totals: np.ndarray, steps: np.ndarray, best: np.ndarray) -> None:
    """Set `best[j]` to the highest `totals[i] + steps[i, j]`."""
    best[:] = -np.inf
    for i in range(len(best)):
        total = totals[i]
        for j in range(len(best)):
            best[j] = max(best[j], total + steps[i, j])


@njit("float64[:, ::1](float64[:, ::1], float64[:, :, ::1], float64[:, :, ::1], int64[:, ::1], int64[::1])", cache=True)
def _max_marginals(
    scores: np.ndarray, steps: np.ndarray, arrivals: np.ndarray, sequences: np.ndarray, contexts: np.ndarray
) -> np.ndarray:
    n_labels = scores.shape[1]
    totals, ahead, onward = np.zeros_like(scores), np.empty(n_labels), np.empty(n_labels)
    for start, stop in sequences:
        for token in range(start, stop):
            if token > start:
                _advance(totals[token - 1], steps[contexts[token]], ahead)
            for label in range(n_labels):
                arrival = ahead[label] if token > start else steps[contexts[token], n_labels, label]
                totals[token, label] = arrival + scores[token, label]
        ahead[:], best = 0, totals[stop - 1].max()
        for token in range(stop - 1, start - 1, -1):
            for label in range(n_labels):
                totals[token, label] += ahead[label] - best
                onward[label] = ahead[label] + scores[token, label]
            _advance(onward, arrivals[contexts[token]], ahead)
    return totals
