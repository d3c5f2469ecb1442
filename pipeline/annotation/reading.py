"""The annotation layers side by side, as the tokens that feature families read."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from features import Tokens
from pipeline.runtime.parquet import read_table

STRUCTURE = ("doc_id", "begin", "end", "starts_sentence", "head", "tag")
"""The columns that are read whatever the families need."""
LayerRows: TypeAlias = Path | pa.Table
"""Stored, or made for the moment."""


def read_layer(layer: LayerRows, columns: Sequence[str]) -> pa.Table:
    """Those of the columns that it has."""
    if isinstance(layer, pa.Table):
        return layer.select([name for name in columns if name in layer.column_names])
    return read_table(layer, columns)


def read_tokens(
    layers: Mapping[str, LayerRows], columns: Iterable[str] = (), doc_ids: Collection[str] | None = None
) -> Tokens:
    """One shard of each layer, or whole layers, perhaps of some documents only."""
    wanted = list(dict.fromkeys([*STRUCTURE, *columns]))
    tables = [read_layer(layer, wanted) for layer in layers.values()]
    table = pa.table({name: table[name] for table in tables for name in table.column_names})
    if doc_ids is not None:
        table = table.filter(pc.is_in(table["doc_id"], pa.array(list(doc_ids), pa.string())))
    return Tokens.of(table)
