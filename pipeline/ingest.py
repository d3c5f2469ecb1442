"""The ingest stages: a user's files become the sharded tables `documents` and `mentions`."""

import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.corpus.document import Document
from pipeline.corpus.findings import collected_repairs
from pipeline.corpus.layout import choose, find_parts
from pipeline.corpus.ontology import canonical_type
from pipeline.corpus.origins import FIELDS, ORIGINS, Origin, field_kinds, origin_table
from pipeline.corpus.provenance import keep_released_gold, write_provenance
from pipeline.corpus.reading import read_corpus, read_parts
from pipeline.corpus.releases import Role
from pipeline.corpus.sample import expand_sample
from pipeline.corpus.scripts import checked_as
from pipeline.corpus.sources import read_articles
from pipeline.corpus.tables import document_table, mention_table
from pipeline.corpus.tbf import read_tbf
from pipeline.errors import FileError
from pipeline.runtime.parquet import write_table

SHARD_DOCUMENTS = 64  # at most, so a shard has about 50
SHARD_CHARACTERS = 1_000_000

logger = logging.getLogger(__name__)


def ingest_corpus(
    out: Path,
    *,
    corpus: Path,
    layout: str,
    encoding: str,
    language: str,
    role: Role = "training",
    sources: Path | None = None,
) -> None:
    """`layout` is what the folders' names said, which is part of the stage's identity."""
    found = find_parts(corpus, sources=sources, language=language)
    parts = choose(found, role)
    if len(parts) < len(found):
        logger.warning("%s: of its %d parts, reading the %s data.", corpus, len(found), parts[0].division)
    with collected_repairs() as repairs:
        documents = read_parts(parts, encoding=encoding, language=language)
    for repair in repairs:
        logger.warning("%s", repair)
    if not any(document.mentions for document in documents):
        raise FileError(corpus, "has no events to learn or to score. Name a corpus whose annotations hold hoppers.")
    write_shards(out, checked_as(language, documents, corpus))
    released = parts[0].files[0] if len(parts) == 1 and parts[0].has_released_gold else None
    if released:
        keep_released_gold(out, released, parts[0].tables, encoding)
    changes = [str(repair._replace(path=Path(repair.path.name))) for repair in repairs]
    write_provenance(out, layout=layout, released=released.name if released else None, repairs=changes)


def ingest_notation(out: Path, *, notation: Path, language: str) -> None:
    """Documents in the sample's inline notation, which pass through Rich ERE and its reader."""
    with TemporaryDirectory(dir=out) as expanded:
        expand_sample(notation, Path(expanded))
        write_shards(out, read_corpus(Path(expanded), language=language))
    write_provenance(out, layout="the model-labelled sample")


def ingest_input(out: Path, *, source: Path, encoding: str, language: str, nuggets: Path | None = None) -> None:
    """Beside the two tables, each document's file and own fields."""
    articles = list(read_articles(source, encoding=encoding, language=language))
    documents = checked_as(language, (article.document for article in articles), source)
    write_shards(out, _with_nuggets(documents, nuggets, encoding) if nuggets else documents)
    folder = source if source.is_dir() else source.parent
    origins = {
        document.id: Origin(position, file.relative_to(folder).as_posix(), fields)
        for position, (document, file, fields) in enumerate(articles)
    }
    (out / ORIGINS).mkdir()
    for name, shard in shards(documents):
        write_table(out / ORIGINS / f"{name}.parquet", origin_table({d.id: origins[d.id] for d in shard}))
    (out / FIELDS).write_text(json.dumps(field_kinds(origins.values())))


def _with_nuggets(documents: Iterable[Document], path: Path, encoding: str) -> Iterator[Document]:
    nuggets = read_tbf(path, encoding=encoding)
    for document in documents:
        mentions = nuggets.pop(document.id, [])
        for mention in mentions:
            if max(end for _, end in mention.spans) > len(document.text):
                raise FileError(
                    path, f'mention {mention.id} lies beyond the end of "{document.id}". Is this its source?'
                )
        kept = (mention._replace(type=canonical_type(mention.type), hopper=None) for mention in mentions)
        yield replace(document, mentions=tuple(kept))
    if nuggets:
        problem = f'has {len(nuggets)} documents that the input lacks, such as "{next(iter(nuggets))}".'
        raise FileError(path, f"{problem} Name the folder that holds their sources.")


def write_shards(out: Path, documents: Iterable[Document]) -> None:
    for table in ("documents", "mentions"):
        (out / table).mkdir()
    for name, shard in shards(documents):
        write_table(out / "documents" / f"{name}.parquet", document_table(shard))
        write_table(out / "mentions" / f"{name}.parquet", mention_table({d.id: d.mentions for d in shard}))


def shards(documents: Iterable[Document]) -> Iterator[tuple[str, list[Document]]]:
    """Halve the documents by the next bit of their ids' hashes until each part is small.

    A new document therefore changes one shard, or splits it, and leaves the others as they were.
    """

    def split(prefix: str, members: list[tuple[str, Document]]) -> Iterator[tuple[str, list[Document]]]:
        characters = sum(len(document.text) for _, document in members)
        if len(members) == 1 or (len(members) <= SHARD_DOCUMENTS and characters <= SHARD_CHARACTERS):
            yield f"shard{prefix}", sorted((document for _, document in members), key=lambda document: document.id)
            return
        for bit in "01":
            if half := [member for member in members if member[0][len(prefix)] == bit]:
                yield from split(prefix + bit, half)

    return split("", [(f"{int.from_bytes(sha256(d.id.encode()).digest()):0256b}", d) for d in documents])
