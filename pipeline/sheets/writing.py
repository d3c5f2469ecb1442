"""Described events into a file. Each writer but the page's takes the documents in turn, and keeps none."""

import csv
import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import pyarrow as pa

from pipeline.corpus import parquet_corpus
from pipeline.corpus.jsonl import write_lines
from pipeline.corpus.safe_json import Record
from pipeline.runtime.files import atomic, write_text
from pipeline.sheets.cells import guarded
from pipeline.sheets.columns import COLUMNS, DETAILS, MARK
from pipeline.sheets.output import Output
from pipeline.sheets.results import Described, Results, as_text

MAX_CELL_CHARACTERS, MAX_ROWS = 32_767, 1_048_576  # Excel's. The rest of a longer cell would start a row of its own

logger = logging.getLogger(__name__)


def write_results(results: Results, output: Output) -> None:
    """Rows follow the order of the input, and whole documents that of their ids."""
    ordered = sorted(results, key=lambda each: (each.origin.position if output.per else 0, each.document.id))
    write_events(ordered, results.fields, output)


def write_events(described: Iterable[Described], fields: Mapping[str, str], output: Output) -> None:
    """`fields` are the user's own columns, with their Arrow types."""
    if output.format == "html":
        from pipeline.reports.viewing import format_described

        write_text(output.path.resolve(), format_described(described, "Events"))
        return
    if per := output.per:
        columns, records = {**COLUMNS[per], **fields}, (row for each in described for row in each.rows(per))
    else:
        columns, records = {"file": "string", **fields}, (each.record() for each in described)
    with atomic(output.path.resolve()) as file:
        if output.format == "csv":
            _write_sheet(records, list(columns), file, output.path)
        elif output.format == "jsonl":
            write_lines(records, file)
        else:
            schema = pa.schema([*(() if per else _corpus_schema()), *columns.items()])
            parquet_corpus.write_rows(_with_strings(records, fields), schema, file)


def _corpus_schema() -> pa.Schema:
    schema = parquet_corpus.SCHEMA
    mention = pa.struct([*schema.field("mentions").type.value_type, *((name, pa.string()) for name in DETAILS)])
    return schema.set(schema.get_field_index("mentions"), pa.field("mentions", pa.list_(mention)))


def _with_strings(records: Iterable[Record], fields: Mapping[str, str]) -> Iterator[Record]:
    """A field with lists, objects or mixed values is JSON text."""
    casts = {name: {"string": as_text, "double": float}.get(kind) for name, kind in fields.items()}
    for record in records:
        yield record | {
            name: cast(record[name]) for name, cast in casts.items() if cast and record.get(name) is not None
        }


def _write_sheet(rows: Iterable[Record], columns: list[str], path: Path, name: Path) -> None:
    count, cut = 0, set()
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)  # LibreOffice also splits at a bare semicolon or tab
        file.write(f"{MARK},")  # no quotes, which a reader that keeps the byte-order mark would not see
        writer.writerow(map(guarded, columns))
        for row in rows:
            shown = row | {"confidence": row["confidence"] and round(row["confidence"], 3)}
            cells = {each: guarded(as_text(shown.get(each)), is_id=each in ("document", "file")) for each in columns}
            cut |= {each for each, cell in cells.items() if len(cell) > MAX_CELL_CHARACTERS}
            writer.writerow(["", *(cell[:MAX_CELL_CHARACTERS] for cell in cells.values())])
            count += 1
    if cut:
        problem = (
            f"cells of {', '.join(sorted(cut))} were cut to the {MAX_CELL_CHARACTERS:,} characters that Excel holds"
        )
        logger.warning("%s: %s. jsonl and parquet keep everything.", name, problem)
    if count >= MAX_ROWS:
        logger.warning("%s has more rows than a spreadsheet opens. Use --threshold, --types or parquet.", name)
