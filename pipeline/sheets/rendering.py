"""The render stage: each document of a shard as the bytes that it will have in the result."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO
from pathlib import Path

import pyarrow as pa

from pipeline.corpus import parquet_corpus
from pipeline.corpus.jsonl import format_line
from pipeline.corpus.safe_json import Record
from pipeline.corpus.tbf import format_tbf
from pipeline.corpus.writing import RUN
from pipeline.sheets.cells import guarded
from pipeline.sheets.columns import COLUMNS, DETAILS, MARK
from pipeline.sheets.results import Described, as_text, described_in, own_columns

MAX_CELL_CHARACTERS = 32_767  # Excel's. The rest of a longer cell would start a row of its own
SCHEMA = pa.schema(
    {"doc_id": pa.string(), "content": pa.large_binary(), "rows": pa.int32(), "cut": pa.list_(pa.string())}
)


def render(
    *, documents: Path, origins: Path, events: Path, format: str, per: str | None, types: Sequence[str] | None
) -> pa.Table:
    """For Parquet the bytes are an Arrow record batch. `cut` names the columns that had a cell too long for a sheet."""
    fields, rendered = own_columns(origins), []
    schema = schema_of(per, fields)
    for each in described_in(documents, origins, events, types):
        records, cut = _records(each, format, per), set[str]()
        match format:
            case "tbf":
                content = format_tbf({each.document.id: each.document.mentions}, run=RUN).encode()
            case "jsonl":
                content = "".join(map(format_line, records)).encode()
            case "csv":
                content = _as_csv(["", *_cells(row, schema.names, cut)] for row in records)
            case _:
                typed = [_with_strings(record, fields) for record in records]
                content = pa.RecordBatch.from_pylist(typed, schema).serialize().to_pybytes()
        rendered.append({"doc_id": each.document.id, "content": content, "rows": len(records), "cut": sorted(cut)})
    return pa.Table.from_pylist(rendered, SCHEMA)


def schema_of(per: str | None, fields: Mapping[str, str]) -> pa.Schema:
    """`fields` are the user's own columns, with their Arrow types."""
    if per:
        return pa.schema({**COLUMNS[per], **fields}.items())
    corpus = parquet_corpus.SCHEMA
    mention = pa.struct([*corpus.field("mentions").type.value_type, *((name, pa.string()) for name in DETAILS)])
    corpus = corpus.set(corpus.get_field_index("mentions"), pa.field("mentions", pa.list_(mention)))
    return pa.schema([*corpus, ("file", "string"), *fields.items()])


def sheet_header(columns: Iterable[str]) -> bytes:
    """The first name has no quotes, which a reader that keeps the byte-order mark would not see."""
    return f"{MARK},".encode("utf-8-sig") + _as_csv([map(guarded, columns)])


def _records(each: Described, format: str, per: str | None) -> list[Record]:
    return each.rows(per) if per else [] if format == "tbf" else [each.record()]


def _as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_ALL)  # LibreOffice also splits at a bare semicolon or tab
    writer.writerows(rows)
    return text.getvalue().encode()


def _cells(row: Record, columns: Sequence[str], cut: set[str]) -> list[str]:
    shown = row | {"confidence": row["confidence"] and round(row["confidence"], 3)}
    cells = {each: guarded(as_text(shown.get(each)), is_id=each in ("document", "file")) for each in columns}
    cut.update(each for each, cell in cells.items() if len(cell) > MAX_CELL_CHARACTERS)
    return [cell[:MAX_CELL_CHARACTERS] for cell in cells.values()]


def _with_strings(record: Record, fields: Mapping[str, str]) -> Record:
    """A field with lists, objects or mixed values is JSON text."""
    casts = {name: {"string": as_text, "double": float}.get(kind) for name, kind in fields.items()}
    return record | {name: cast(record[name]) for name, cast in casts.items() if cast and record.get(name) is not None}
