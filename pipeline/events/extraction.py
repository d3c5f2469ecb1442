"""The feature stages: one family over one shard, and the matrix that a decision's families make together."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa

from features.declaration import Rows
from features.matrix import FeatureMatrix, bounds_of, with_shared_columns
from pipeline.annotation.reading import read_tokens
from pipeline.events.alignment import gold_in, rows_of
from pipeline.families import load_family
from pipeline.runtime.parquet import RISING, read_table, shard_files

SCHEMA = pa.schema(
    [pa.field("row", pa.int32(), nullable=False, metadata=RISING), pa.field("id", pa.uint64(), nullable=False)]
)
ARRAYS = ("indptr", "indices", "ids")


def extract_family(*, family: str, decision: str, layers: Mapping[str, Path], mentions: Path | None = None) -> pa.Table:
    """Each feature's id, and the token, gold mention or edge of the shard that has it."""
    found = load_family(family)
    rows = rows_of(decision, read_tokens(layers, found.needs), gold_in(read_table(mentions)) if mentions else [])
    return pa.table(found.extract(rows), schema=SCHEMA.with_metadata({"rows": str(len(rows))}))


def join_families(out: Path, *, families: Mapping[str, Path]) -> None:
    """Store the matrix of a whole corpus as arrays, which the trainings of all folds map into memory.

    Only one shard's features are in memory at a time.
    """
    sizes, ids = [np.empty(0, np.int64)], np.empty(0, np.uint64)
    with (out / "indices.npy").open("wb") as file:
        _write_header(file, 0)
        for part in with_shared_columns(map(_shard_matrix, zip(*map(shard_files, families.values()), strict=True))):
            file.write(part.indices.data)
            sizes.append(part.sizes)
            ids = part.ids
        indptr = bounds_of(np.concatenate(sizes))
        _write_header(file, int(indptr[-1]))
    np.save(out / "indptr.npy", indptr)
    np.save(out / "ids.npy", ids)


def _shard_matrix(files: Iterable[Path]) -> FeatureMatrix:
    tables = list(map(read_table, files))
    features = ((table["row"].to_numpy(), table["id"].to_numpy()) for table in tables)
    return FeatureMatrix.of(int(tables[0].schema.metadata[b"rows"]), features)


def _write_header(file: BinaryIO, length: int) -> None:
    """Of a `.npy` file of indices. numpy gives it the same size for any length, so that an array can grow."""
    file.seek(0)
    np.lib.format.write_array_header_1_0(
        file, {"descr": np.dtype(np.int32).str, "fortran_order": False, "shape": (length,)}
    )


def read_matrix(folder: Path) -> FeatureMatrix:
    return FeatureMatrix(*(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in ARRAYS))


def matrix_of(families: Iterable[str], rows: Rows) -> FeatureMatrix:
    """The matrix of rows that are met only once, such as predicted mentions."""
    return FeatureMatrix.of(len(rows), (load_family(name).extract(rows) for name in sorted(families)))


def fingerprint(family: str, rows: Rows) -> str:
    """A hash of the features that a family gives, in whatever order it yields them."""
    numbers, ids = load_family(family).extract(rows)
    features = np.unique(np.column_stack([numbers.astype(np.uint64), ids]), axis=0)
    return sha256(features.astype("<u8").tobytes()).hexdigest()[:16]


def columns_for(*families: Iterable[str]) -> list[str]:
    """The token columns that some lists of families read."""
    return sorted({column for name in chain(*families) for column in load_family(name).needs})
