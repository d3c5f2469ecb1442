"""Products of the views of words with those of examples, and their summaries, in compiled loops."""

from typing import Any

import numpy as np
from numba import njit
from scipy import sparse

_ONE = np.uint64(1)


def products(words: Any, columns: Any, rows: np.ndarray, among: slice = slice(None)) -> np.ndarray:
    """`words[rows] @ columns[:, among]` as an array. SciPy would spend most of its time on taking those parts."""
    if not sparse.issparse(words):
        return words[rows] @ columns[:, among]
    start, stop, _ = among.indices(columns.shape[1])
    left, right = ((each.indptr, each.indices, each.data) for each in (words, columns))
    return _sparse_products(left, right, rows, start, stop)


@njit(cache=True)
def _sparse_products(words: Any, columns: Any, rows: np.ndarray, start: int, stop: int) -> np.ndarray:
    """Both are compressed rows, and the indices of `columns` rise within each."""
    (bounds, keys, values), (ends, members, weights) = words, columns
    found = np.zeros((len(rows), stop - start), np.float32)
    for number, row in enumerate(rows):
        for entry in range(bounds[row], bounds[row + 1]):
            if keys[entry] + 1 < len(ends):
                at, end, value = np.uint64(ends[keys[entry]]), np.uint64(ends[keys[entry] + 1]), values[entry]
                size = end - at if start else np.uint64(0)
                while size:  # a binary search for `start`, with no branch. Unsigned indices need no check of sign
                    half = size >> _ONE
                    at += (size - half) * np.uint64(members[at + half] < start)
                    size = half
                while at < end and members[at] < stop:
                    found[number, np.uint64(members[at] - start)] += value * weights[at]
                    at += _ONE
    return found


@njit(cache=True, fastmath={"reassoc", "contract", "nnan", "nsz"})
def summaries(alike: np.ndarray, start: int, kinds: np.ndarray, attention: np.ndarray, kin: np.ndarray) -> np.ndarray:
    """Of each row of `alike` from column `start` on: its sum under `attention`, and its greatest value among `kin`.

    Those two have a row for each of the `kinds` of row. A greatest value is at least 0, and so is found among the
    values read as integers, which the processor compares several at a time.
    """
    found = np.empty((2, len(alike)), np.float32)
    for row, kind in enumerate(kinds):
        own, weights, wanted = alike[row, start:], attention[kind], kin[kind]
        total, greatest = np.float32(0), np.int32(0)
        for at in range(len(weights)):
            total += own[at] * weights[at]
            greatest = max(greatest, np.float32(own[at] * wanted[at]).view(np.int32))
        found[0, row], found[1, row] = total, np.int32(greatest).view(np.float32)
    return found
