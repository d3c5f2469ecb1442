"""Features as a sparse matrix, with a column for each id that occurs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse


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
        encoded = pa.array(np.concatenate(ids)).dictionary_encode()
        entries = (np.ones(len(encoded), bool), (np.concatenate(rows), encoded.indices.to_numpy()))
        matrix = sparse.coo_array(entries, shape=(size, len(encoded.dictionary))).tocsr()  # a repeat counts once
        return cls(matrix.indptr, matrix.indices, encoded.dictionary.to_numpy())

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
        """These rows, which are in rising order."""
        sizes = np.diff(self.indptr)
        wanted = np.zeros(len(sizes), bool)
        wanted[rows] = True
        indptr = np.concatenate([[0], sizes[rows]]).cumsum().astype(self.indptr.dtype)
        return FeatureMatrix(indptr, self.indices[np.repeat(wanted, sizes)], self.ids)

    def scores(self, ids: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each row's sum of `weights`, which has a row for each of `ids`. Other features weigh nothing."""
        found = pc.index_in(pa.array(self.ids), pa.array(ids)).fill_null(len(ids)).to_numpy()
        padded = np.concatenate([weights, np.zeros((1, *weights.shape[1:]))])
        ones = np.ones(len(self.indices))
        return sparse.csr_array((ones, found[self.indices], self.indptr), (len(self.indptr) - 1, len(padded))) @ padded
