"""The ingest stages of entities: a user's files become the sharded tables `documents` and `names`."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.scripts import checked_as
from pipeline.corpus.sources import input_files, read_input
from pipeline.corpus.tables import document_table
from pipeline.entities.formats.notation import read_notation
from pipeline.entities.formats.reading import read_entities
from pipeline.entities.formats.tab import read_tab
from pipeline.entities.mention import Named, by_document, one_to_a_span
from pipeline.entities.tables import named_table
from pipeline.errors import FileError
from pipeline.ingest import shards
from pipeline.runtime.parquet import write_table


def ingest_corpus(out: Path, *, corpus: Path, layout: str, encoding: str, language: str) -> None:
    """`layout` is the format that the files were recognised as."""
    documents, mentions = read_entities(corpus, encoding=encoding, language=language)
    if not mentions:
        raise FileError(corpus, f"has no names or nominals to learn or to score. It was read as {layout}.")
    _write_shards(out, checked_as(language, documents, corpus), mentions)


def ingest_notation(out: Path, *, notation: Path, language: str) -> None:
    read = [read_notation(path, language) for path in input_files(notation)]
    _write_shards(out, (document for document, _ in read), (mention for _, mentions in read for mention in mentions))


def ingest_input(out: Path, *, source: Path, encoding: str, language: str, mentions: Path | None = None) -> None:
    """Of the given `mentions`, the spans and types are kept and the links are not."""
    documents = checked_as(language, read_input(source, encoding=encoding, language=language), source)
    given = one_to_a_span(read_tab(mentions, documents, encoding=encoding)) if mentions else []
    _write_shards(out, documents, (mention._replace(link="") for mention in given))


def _write_shards(out: Path, documents: Iterable[Document], mentions: Iterable[Named]) -> None:
    found = by_document(sorted(mentions))
    for table in ("documents", "names"):
        (out / table).mkdir()
    for name, shard in shards(documents):
        write_table(out / "documents" / f"{name}.parquet", document_table(shard))
        names = [mention for document in shard for mention in found.get(document.id, ())]
        write_table(out / "names" / f"{name}.parquet", named_table(names))
