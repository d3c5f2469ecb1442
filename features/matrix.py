"""Features as a sparse matrix, with a column for each id that occurs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import prod

import numpy as np
from scipy import sparse

from features import matrix_kernels as kernels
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
        return cls(*kernels.compress(size, np.concatenate(rows), np.concatenate(ids)))

    @classmethod
    def from_features(cls, size: int, features: Iterable[Feature]) -> FeatureMatrix:
        return cls.of(size, ((each.rows.astype(np.int32), each.ids()) for each in features))

    @property
    def sizes(self) -> np.ndarray:
        """The number of features of each row."""
        return np.diff(self.indptr).astype(np.int64)

    def csr(self) -> sparse.csr_array:
        ones = np.broadcast_to(np.float32(1), len(self.indices))
        return sparse.csr_array((ones, self.indices, self.indptr), shape=(len(self.indptr) - 1, len(self.ids)))

    def take(self, rows: np.ndarray) -> FeatureMatrix:
        sizes = self.sizes[rows]
        indptr = bounds_of(sizes)
        indices = np.empty(indptr[-1], np.int32)
        kernels.copy_runs(self.indices, _int64(self.indptr[:-1][rows]), sizes, indices, _int64(indptr))
        return FeatureMatrix(indptr, indices, self.ids)

    def beside(self, other: FeatureMatrix) -> FeatureMatrix:
        """The same rows with further features, whose ids are new."""
        indptr = bounds_of(self.sizes + other.sizes)
        indices, starts = np.empty(indptr[-1], np.int32), _int64(indptr[:-1])
        kernels.copy_runs(self.indices, _int64(self.indptr), self.sizes, indices, starts)
        kernels.copy_runs(
            other.indices + len(self.ids), _int64(other.indptr), other.sizes, indices, starts + self.sizes
        )
        return FeatureMatrix(indptr, indices, np.concatenate([self.ids, other.ids]))

    def scores(self, ids: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each row's sum of `weights`, which has a row for each of `ids`. Other features weigh nothing."""
        table = np.ascontiguousarray(weights.reshape(len(ids), prod(weights.shape[1:])), np.float32)
        sums = kernels.add_up(_int64(self.indptr), self.indices, self.ids, np.ascontiguousarray(ids, np.uint64), table)
        return sums.reshape(len(sums), *weights.shape[1:])


def with_shared_columns(parts: Iterable[FeatureMatrix]) -> Iterator[FeatureMatrix]:
    """Each part with the columns of all before it and then its own, so that they can stand one under the other."""
    ids, slots, count = np.empty(0, np.uint64), np.empty(0, np.int32), 0
    for part in parts:
        if (needed := count + len(part.ids)) >= len(ids):
            ids = np.concatenate([ids[:count], np.empty(2 * needed - count, np.uint64)])
            slots = kernels.slots_for(ids[:count], len(ids))
        columns, count = kernels.number(slots, ids, count, part.ids)
        yield FeatureMatrix(part.indptr, columns.take(part.indices), ids[:count])


def bounds_of(sizes: np.ndarray) -> np.ndarray:
    """The `indptr` of rows of these sizes. It is as narrow as `indices` where it can be, or scipy would widen those."""
    bounds = np.append(0, np.cumsum(sizes))
    return bounds.astype(np.int32 if bounds[-1] < 2**31 else np.int64)


def _int64(values: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(values, np.int64)
