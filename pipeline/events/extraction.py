"""The feature stages: one family over one shard, and the matrix that a decision's families make together."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

import numpy as np
import pyarrow as pa

from features.declaration import Rows
from features.matrix import FeatureMatrix
from pipeline.annotation.reading import read_tokens
from pipeline.events.alignment import gold_in, rows_of
from pipeline.families import load_family
from pipeline.runtime.parquet import read_table, shard_files

SCHEMA = pa.schema([pa.field("row", pa.int32(), nullable=False), pa.field("id", pa.uint64(), nullable=False)])
ARRAYS = ("indptr", "indices", "ids")


def extract_family(*, family: str, decision: str, layers: Mapping[str, Path], mentions: Path | None = None) -> pa.Table:
    """Each feature's id, and the token, gold mention or edge of the shard that has it."""
    found = load_family(family)
    rows = rows_of(decision, read_tokens(layers, found.needs), gold_in(read_table(mentions)) if mentions else [])
    return pa.table(found.extract(rows), schema=SCHEMA.with_metadata({"rows": str(len(rows))}))


def join_families(out: Path, *, families: Mapping[str, Path]) -> None:
    """Store the matrix of a whole corpus as arrays, which the trainings of all folds map into memory."""
    shards = []
    for files in zip(*map(shard_files, families.values()), strict=True):
        tables = [read_table(file) for file in files]
        features = ((table["row"].to_numpy(), table["id"].to_numpy()) for table in tables)
        shards.append(FeatureMatrix.of(int(tables[0].schema.metadata[b"rows"]), features))
    matrix = FeatureMatrix.stack(shards)
    for name in ARRAYS:
        np.save(out / f"{name}.npy", getattr(matrix, name))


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


def columns_for(families: Iterable[str]) -> list[str]:
    return sorted({column for name in families for column in load_family(name).needs})
