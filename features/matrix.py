"""Features as a sparse matrix, with a column for each id that occurs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numba import njit
from scipy import sparse

from features.columns import ranges
from features.declaration import Feature


@dataclass(frozen=True, eq=False)
class FeatureMatrix:
    """Compressed rows of binary features."""

    indptr: np.ndarray
    indices: np.ndarray
    ids: np.ndarray  # of the columns

    @classmethod
    def of(cls, size: int, features: Iterable[tuple[np.ndarray, np.ndarray]]) -> FeatureMatrix:
        """From the rows and ids that families extracted."""
        rows, ids = zip((np.empty(0, np.int32), np.empty(0, np.uint64)), *features, strict=True)
        return cls(*_compress(size, np.concatenate(rows), np.concatenate(ids)))

    @classmethod
    def from_features(cls, size: int, features: Iterable[Feature]) -> FeatureMatrix:
        return cls.of(size, ((each.rows.astype(np.int32), each.ids()) for each in features))

    @classmethod
    def stack(cls, parts: list[FeatureMatrix]) -> FeatureMatrix:
        """One under the other. The list is emptied on the way, so that memory is not needed twice."""
        encoded = pa.array(np.concatenate([part.ids for part in parts])).dictionary_encode()
        columns = np.split(encoded.indices.to_numpy(), np.cumsum([len(part.ids) for part in parts]))
        indptr = np.concatenate([[0], *(np.diff(part.indptr) for part in parts)]).cumsum()
        indices, end = np.empty(indptr[-1], np.int32), indptr[-1]
        while parts:
            part = parts.pop()
            indices[end - len(part.indices) : end] = columns[len(parts)][part.indices]
            end -= len(part.indices)
        return cls(
            indptr.astype(np.int32 if len(indices) < 2**31 else np.int64), indices, encoded.dictionary.to_numpy()
        )

    def csr(self) -> sparse.csr_array:
        ones = np.broadcast_to(np.float32(1), len(self.indices))
        return sparse.csr_array((ones, self.indices, self.indptr), shape=(len(self.indptr) - 1, len(self.ids)))

    def take(self, rows: np.ndarray) -> FeatureMatrix:
        entries, _ = ranges(self.indptr[rows], self.indptr[rows + 1])
        indptr = np.append(0, np.cumsum(self.indptr[rows + 1] - self.indptr[rows])).astype(self.indptr.dtype)
        return FeatureMatrix(indptr, self.indices[entries], self.ids)

    def beside(self, other: FeatureMatrix) -> FeatureMatrix:
        """The same rows with further features, whose ids are new."""
        indices = np.insert(
            self.indices, np.repeat(self.indptr[1:], np.diff(other.indptr)), other.indices + len(self.ids)
        )
        return FeatureMatrix(self.indptr + other.indptr, indices, np.concatenate([self.ids, other.ids]))

    def scores(self, ids: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each row's sum of `weights`, which has a row for each of `ids`. Other features weigh nothing."""
        found = pc.index_in(pa.array(self.ids), pa.array(ids)).fill_null(-1).to_numpy()
        table = np.ascontiguousarray(weights.reshape(len(ids), prod(weights.shape[1:])), np.float32)
        return _add_up(self.indptr.astype(np.int64), self.indices, found, table).reshape(
            len(self.indptr) - 1, *weights.shape[1:]
        )


_INT32, _WEIGHTS = "Array(int32, 1, 'C', readonly=True)", "Array(float32, 2, 'C', readonly=True)"


@njit(f"float64[:, ::1](int64[::1], {_INT32}, {_INT32}, {_WEIGHTS})", cache=True)
def _add_up(indptr: np.ndarray, indices: np.ndarray, found: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`found` has each column's row of `weights`, or -1."""
    sums = np.zeros((len(indptr) - 1, weights.shape[1]))
    known = np.empty(len(indices), np.uint32)
    for row in range(len(sums)):
        count = 0
        for column in indices[indptr[row] : indptr[row + 1]]:  # with no branch, which would often be guessed wrong
            known[count] = found[column]
            count += found[column] >= 0
        for at in known[:count]:
            for label in range(weights.shape[1]):
                sums[row, label] += weights[at, label]
    return sums


@njit(cache=True, inline="always")
def _slot(slots: np.ndarray, columns: np.ndarray, feature: np.uint64) -> int:
    """Where the feature's column number is, or belongs."""
    slot = int(np.int64(feature) & (len(slots) - 1))
    while slots[slot] >= 0 and columns[slots[slot]] != feature:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@njit("Tuple((int32[::1], int32[::1], uint64[::1]))(int64, int32[::1], uint64[::1])", cache=True)
def _compress(size: int, rows: np.ndarray, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Sort the ids by row, keeping their order within one, and number them. A row's repeat counts once."""
    ends = np.zeros(size + 1, np.int32)
    for row in rows:
        if not 0 <= row < size:
            raise IndexError("A feature belongs to no row.")
        ends[row + 1] += 1
    ends = np.cumsum(ends).astype(np.int32)
    by_row = np.empty_like(ids)
    for at, row in enumerate(rows):
        by_row[ends[row]] = ids[at]
        ends[row] += 1

    indptr, indices = np.zeros(size + 1, np.int32), np.empty(len(ids), np.int32)
    columns, last_row, count, kept = np.empty_like(ids), np.empty(len(ids), np.int32), 0, 0
    slots = np.full(1024, -1, np.int32)  # open addressing; the ids are hashes already
    for row in range(size):
        own = by_row[ends[row - 1] if row else 0 : ends[row]]
        while 4 * (count + len(own)) > len(slots):
            slots = np.full(4 * len(slots), -1, np.int32)
            for column in range(count):
                slots[_slot(slots, columns, columns[column])] = column
        for feature in own:
            slot = _slot(slots, columns, feature)
            if slots[slot] < 0:
                slots[slot], columns[count], last_row[count] = count, feature, -1
                count += 1
            if last_row[slots[slot]] != row:
                last_row[slots[slot]], indices[kept] = row, slots[slot]
                kept += 1
        indptr[row + 1] = kept
    return indptr, indices[:kept], columns[:count].copy()
