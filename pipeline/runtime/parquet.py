"""Parquet tables, alone or as a folder of shards, read and written on one thread."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

LABEL = pa.dictionary(pa.int32(), pa.string())
"""The type of a column whose strings repeat."""
RISING = {b"order": b"rising"}
"""The metadata of a column of numbers that mostly rise, which is stored as their differences."""
DICTIONARY_BYTES = 2**28  # past its limit, 1 MB by default, Parquet would store each token's vector anew


def labels_of(codes: np.ndarray, strings: Sequence[str]) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(codes.astype(np.int32), pa.array(strings, pa.string()))


def write_table(path: Path, table: pa.Table) -> None:
    options: dict[str, Any] = {"write_statistics": False, "dictionary_pagesize_limit": DICTIONARY_BYTES}
    if rising := {field.name: "DELTA_BINARY_PACKED" for field in table.schema if field.metadata == RISING}:
        options |= {"column_encoding": rising, "use_dictionary": sorted(set(table.column_names) - set(rising))}
    pq.write_table(table, path, **options)


def shard_files(path: Path) -> list[Path]:
    return sorted(path.glob("*.parquet")) if path.is_dir() else [path]


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    """A file, or all the shards of a folder in order. Of `columns`, those that the table has are read."""
    return pa.concat_tables(pq.ParquetFile(file).read(columns, use_threads=False) for file in shard_files(path))
