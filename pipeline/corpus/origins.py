"""Where each document of an input came from, and the user's own fields, as a table beside its shard."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from pipeline.runtime.parquet import read_table

ORIGINS, FIELDS = "origins", "fields.json"
SCHEMA = pa.schema({"doc_id": pa.string(), "position": pa.int64(), "file": pa.string(), "fields": pa.string()})

_KINDS = {frozenset([bool]): "bool", frozenset([int]): "int64", frozenset([float]): "double"}
_KINDS[frozenset([int, float])] = "double"


class Origin(NamedTuple):
    position: int  # in the order of the input
    file: str  # within the input's folder
    fields: Mapping[str, Any]


def origin_table(origins: Mapping[str, Origin]) -> pa.Table:
    rows = [
        (doc_id, position, _encodable(file), _encodable(json.dumps(fields, ensure_ascii=False)))
        for doc_id, (position, file, fields) in origins.items()
    ]
    return pa.Table.from_pylist([dict(zip(SCHEMA.names, row, strict=True)) for row in rows], SCHEMA)


def read_origins(path: Path) -> dict[str, Origin]:
    rows = read_table(path).to_pylist()
    return {row["doc_id"]: Origin(row["position"], row["file"], json.loads(row["fields"])) for row in rows}


def field_kinds(origins: Iterable[Origin]) -> dict[str, str]:
    """Every field in the order of first use, with an Arrow type that holds all its values: at worst, as strings."""
    types = defaultdict[str, set[type]](set)
    for origin in origins:
        for name, value in origin.fields.items():
            is_huge = type(value) is int and not -(2**63) <= value < 2**63
            types[_encodable(name)] |= set() if value is None else {str if is_huge else type(value)}
    return {name: _KINDS.get(frozenset(found), "string") for name, found in types.items()}


def _encodable(text: str) -> str:
    """With a question mark for half of a surrogate pair, which no file can hold."""
    return text.encode(errors="replace").decode()
