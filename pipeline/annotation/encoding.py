"""A vector for each token in its context, by the weights of a spaCy `tok2vec` network.

It is what spaCy computes, but each distinct word is embedded once, and all but the products is one compiled pass.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numba import njit
from numpy.lib.stride_tricks import sliding_window_view
from threadpoolctl import threadpool_limits

if TYPE_CHECKING:
    from thinc.api import Model

BATCH_TOKENS = 1_000  # larger batches are no faster, and take more memory
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Batch(NamedTuple):
    """Some whole passages."""

    rows: slice
    bounds: np.ndarray  # where each passage starts within the batch, and where the last ends
    vectors: np.ndarray


class Maxout:
    """Each output is the greatest of three linear pieces, and each row is then normalised."""

    def __init__(self, maxout: Model, norm: Model) -> None:
        weights = np.asarray(maxout.get_param("W"))
        self.weights = np.ascontiguousarray(weights.T).reshape(weights.shape[2], -1)
        self.bias = np.ascontiguousarray(maxout.get_param("b").T)
        self.gain, self.shift = (np.asarray(norm.get_param(name)) for name in "Gb")

    def add(self, inputs: np.ndarray, sums: np.ndarray) -> None:
        _add_maxout(np.ascontiguousarray(inputs) @ self.weights, self.bias, self.gain, self.shift, sums)


class Encoder:
    def __init__(self, model: Model) -> None:
        self.attributes: list[str] = parts(model, "extract_features")[0].attrs["columns"]
        self.tables = parts(model, "hashembed")
        self.mixer, *self.layers = map(Maxout, parts(model, "maxout"), parts(model, "layernorm"))
        self.width, self.reach = self.tables[0].get_dim("nO"), len(self.layers)

    def batches(self, attributes: np.ndarray, starts_passage: np.ndarray) -> Iterator[Batch]:
        """`attributes` has a row for each token. A vector depends on the `reach` tokens to each side in its passage."""
        mixed = attributes @ np.cumprod(np.full(attributes.shape[1], _ODD))
        _, examples, kinds = np.unique(mixed, return_index=True, return_inverse=True)
        starts = np.append(np.flatnonzero(starts_passage), len(kinds))
        cuts = [*np.flatnonzero(np.diff(starts[:-1] // BATCH_TOKENS, prepend=-1)).tolist(), len(starts) - 1]
        with threadpool_limits(1):  # so that no sum depends on the cores, here or in the caller's loop
            words = self._embed(attributes[examples])
            for first, last in pairwise(cuts):
                rows, bounds = slice(starts[first], starts[last]), starts[first : last + 1] - starts[first]
                yield Batch(rows, bounds, self._in_context(words[kinds[rows]], np.cumsum(starts_passage[rows])))

    def _embed(self, attributes: np.ndarray) -> np.ndarray:
        words = np.zeros((len(attributes), self.width), np.float32)
        for rows in (slice(start, start + BATCH_TOKENS) for start in range(0, len(words), BATCH_TOKENS)):
            found = [table.predict(keys) for table, keys in zip(self.tables, attributes[rows].T, strict=True)]
            self.mixer.add(np.hstack(found), words[rows])
        return words

    def _in_context(self, words: np.ndarray, passages: np.ndarray) -> np.ndarray:
        """Passages, numbered from 1, lie `reach` empty rows apart. Each layer reads a row and its two neighbours."""
        places = np.arange(len(words)) + self.reach * passages
        vectors = np.zeros((places[-1] + self.reach + 1, self.width), np.float32)
        vectors[places] = words
        windows = sliding_window_view(vectors.ravel(), 3 * self.width)[:: self.width]
        for layer in self.layers:
            layer.add(windows, vectors[1:-1])
        return vectors[places]


def parts(model: Model, name: str) -> list[Model]:
    """The layers of this name, from input to output."""
    return [node for node in model.walk(order="dfs_pre") if node.name == name]


@njit(cache=True, fastmath={"reassoc", "contract", "nnan", "nsz"}, error_model="numpy")
def _add_maxout(pieces: np.ndarray, bias: np.ndarray, gain: np.ndarray, shift: np.ndarray, sums: np.ndarray) -> None:
    width = len(gain)
    best = np.empty(width, np.float32)
    for row in range(len(sums)):
        first, second, third = pieces[row, :width], pieces[row, width:], pieces[row, 2 * width :]
        mean = variance = np.float32(0)
        for at in range(width):
            best[at] = max(first[at] + bias[0, at], second[at] + bias[1, at], third[at] + bias[2, at])
            mean += best[at]
        mean /= np.float32(width)
        for at in range(width):
            variance += (best[at] - mean) * (best[at] - mean)
        scale = np.float32(1 / np.sqrt(variance / width + 1e-8))
        for at in range(width):
            sums[row, at] += (best[at] - mean) * scale * gain[at] + shift[at]
