"""Where each document of an input came from, and the user's own fields, as a table beside its shard."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.runtime.parquet import read_table

ORIGINS = "origins"
SCHEMA = pa.schema({"doc_id": pa.string(), "file": pa.string(), "fields": pa.string()})

_KINDS = {frozenset([bool]): "bool", frozenset([int]): "int64", frozenset([float]): "double"}
_KINDS[frozenset([int, float])] = "double"


class Origin(NamedTuple):
    file: str  # within the input's folder
    fields: Mapping[str, Any]


class FieldKinds:
    """The types of the values that each field has had."""

    def __init__(self) -> None:
        self._types = defaultdict[str, set[type]](set)

    def note(self, fields: Mapping[str, Any]) -> None:
        for name, value in fields.items():
            is_huge = type(value) is int and not -(2**63) <= value < 2**63
            self._types[name] |= set() if value is None else {str if is_huge else type(value)}

    def arrow_types(self) -> dict[str, str]:
        """Every field in the order of first use, with a type that holds all its values: at worst, as strings."""
        return {_encodable(name): _KINDS.get(frozenset(found), "string") for name, found in self._types.items()}


def origin_table(origins: Mapping[str, Origin], kinds: Mapping[str, str]) -> pa.Table:
    """`kinds` are those of the whole input, so that each shard's rows can be written without the others."""
    files = [_encodable(origin.file) for origin in origins.values()]
    fields = [_encodable(json.dumps(origin.fields, ensure_ascii=False)) for origin in origins.values()]
    return pa.table([list(origins), files, fields], schema=SCHEMA.with_metadata({"kinds": json.dumps(kinds)}))


def read_origins(path: Path) -> dict[str, Origin]:
    return {row["doc_id"]: Origin(row["file"], json.loads(row["fields"])) for row in read_table(path).to_pylist()}


def read_kinds(path: Path) -> dict[str, str]:
    return json.loads(pq.read_schema(path).metadata[b"kinds"])


def _encodable(text: str) -> str:
    """With a question mark for half of a surrogate pair, which no file can hold."""
    return text.encode(errors="replace").decode()
