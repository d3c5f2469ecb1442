"""The shards of an extraction into one file: rows in the order of the input, and whole documents by id."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.collection import read_order
from pipeline.corpus.origins import ORIGINS
from pipeline.corpus.parquet_corpus import DOCUMENTS_PER_BATCH
from pipeline.runtime.files import atomic, write_text
from pipeline.runtime.parquet import read_table, shard_files
from pipeline.runtime.spool import Spool
from pipeline.sheets.output import Output
from pipeline.sheets.rendering import MAX_CELL_CHARACTERS, schema_of, sheet_header
from pipeline.sheets.results import described_in, own_columns

MAX_ROWS = 1_048_576  # Excel's

logger = logging.getLogger(__name__)


def write_rendered(source: Path, rendered: Path, output: Output, scratch: Path) -> None:
    """`source` is the output of the ingest stage. The documents are put in order on disk, under `scratch`."""
    schema = schema_of(output.per, own_columns(next((source / ORIGINS).glob("*.parquet"))))
    rows, cut = 0, set[str]()
    with Spool[bytes](scratch) as spool, atomic(output.path.resolve()) as path, path.open("wb") as file:
        for shard in shard_files(rendered):
            for document in read_table(shard).to_pylist():
                spool[document["doc_id"]] = document["content"]
                rows += document["rows"]
                cut.update(document["cut"])
        contents = map(spool.get, read_order(source)) if output.per else spool.values()
        if output.format == "parquet":
            _write_batches(contents, schema, file)
        else:
            file.write(sheet_header(schema.names) if output.format == "csv" else b"")
            file.writelines(contents)
    if cut:
        limit = f"the {MAX_CELL_CHARACTERS:,} characters that Excel holds"
        problem = f"cells of {', '.join(sorted(cut))} were cut to {limit}"
        logger.warning("%s: %s. jsonl and parquet keep everything.", output.path, problem)
    if output.format == "csv" and rows >= MAX_ROWS:
        logger.warning("%s has more rows than a spreadsheet opens. Use --threshold, --types or parquet.", output.path)


def write_page(source: Path, events: Path, types: Sequence[str] | None, path: Path) -> None:
    """A page is made whole in memory, as a browser will hold it."""
    from pipeline.reports.viewing import format_described

    shards = ((source / "documents" / s.name, source / ORIGINS / s.name, s) for s in shard_files(events))
    described = sorted((each for shard in shards for each in described_in(*shard, types)), key=lambda d: d.document.id)
    write_text(path.resolve(), format_described(described, "Events"))


def _write_batches(contents: Iterator[bytes], schema: pa.Schema, file: BinaryIO) -> None:
    with pq.ParquetWriter(file, schema) as writer:
        while group := list(islice(contents, DOCUMENTS_PER_BATCH)):
            batches = [pa.ipc.read_record_batch(pa.py_buffer(content), schema) for content in group]
            if len(table := pa.Table.from_batches(batches, schema)):
                writer.write_table(table.combine_chunks())
