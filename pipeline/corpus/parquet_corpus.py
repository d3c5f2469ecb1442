"""A corpus as one Parquet file. A row is a document, with the fields of a line of JSON Lines."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.corpus.document import Document
from pipeline.corpus.findings import noting, strictly
from pipeline.corpus.records import as_record, labelled_document
from pipeline.corpus.safe_json import Record
from pipeline.errors import FileError

DOCUMENTS_PER_BATCH = 1000
MAX_CHARACTERS = 10**9

_TEXT = pa.string()
_SPAN = pa.list_(pa.int32())


def _list_of(**fields: pa.DataType) -> pa.DataType:
    return pa.list_(pa.struct(fields))


SCHEMA = pa.schema(
    {
        "id": _TEXT,
        "text": _TEXT,
        "language": _TEXT,
        "genre": _TEXT,
        "mentions": _list_of(
            id=_TEXT,
            spans=pa.list_(_SPAN),
            text=_TEXT,
            type=_TEXT,
            realis=_TEXT,
            hopper=_TEXT,
            confidence=pa.float64(),
            arguments=_list_of(role=_TEXT, target=_TEXT, realis=pa.bool_()),
        ),
        "unannotated": pa.list_(_SPAN),
        "entities": _list_of(
            id=_TEXT,
            type=_TEXT,
            mentions=_list_of(id=_TEXT, span=_SPAN, text=_TEXT, kind=_TEXT, head=_SPAN),
            specificity=_TEXT,
        ),
        "fillers": _list_of(id=_TEXT, span=_SPAN, text=_TEXT, type=_TEXT),
    }
)


def read_parquet(path: Path, language: str = "en") -> list[Document]:
    """The documents in the file's order, each checked against its text."""
    return list(strictly(_documents(path, language)))


def _documents(path: Path, language: str) -> Iterator[Document | FileError]:
    ids, characters = set[str](), 0
    for number, row in enumerate(_rows(path), 1):
        faults: list[FileError] = []
        with noting(faults):
            document = labelled_document(row, language=language, path=path, line=None)
            if document.id in ids:
                raise FileError(path, f'the id "{document.id}" is already used. Give each document its own.')
        yield from (FileError(path, f"in row {number}, {fault.problem}") for fault in faults)
        if not faults:
            if (characters := characters + len(document.text)) > MAX_CHARACTERS:
                raise FileError(path, f"has over {MAX_CHARACTERS:,} characters of text. Split it.")
            ids.add(document.id)
            yield document


def _rows(path: Path) -> Iterator[Record]:
    """A few at a time, since a small file can repeat one long text in many."""
    try:
        with path.open("rb") as file:
            for batch in pq.ParquetFile(file).iter_batches(batch_size=8, use_threads=False):
                yield from batch.to_pylist()
    except (OSError, ValueError, OverflowError, pa.ArrowException) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(". \n")
        raise FileError(path, f"cannot be read as Parquet: {cause}. Is it the right file?") from None


def write_parquet(documents: Iterable[Document], path: Path) -> None:
    records = map(as_record, documents)
    with path.open("wb") as file, pq.ParquetWriter(file, SCHEMA) as writer:
        while batch := list(islice(records, DOCUMENTS_PER_BATCH)):
            writer.write_table(pa.Table.from_pylist(batch, SCHEMA))
