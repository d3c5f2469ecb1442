"""The ingest stages: a labelled corpus becomes the sharded tables `documents` and `mentions`."""

import logging
from collections.abc import Iterable, Iterator, Sequence, Set
from hashlib import sha256
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.corpus.document import Document
from pipeline.corpus.findings import collected_repairs
from pipeline.corpus.layout import choose, find_parts
from pipeline.corpus.provenance import keep_released_gold, write_provenance
from pipeline.corpus.reading import read_corpus, read_parts
from pipeline.corpus.releases import Role
from pipeline.corpus.sample import expand_sample
from pipeline.corpus.scripts import checked_as
from pipeline.corpus.tables import document_table, mention_table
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


def write_shards(out: Path, documents: Iterable[Document]) -> None:
    for table in ("documents", "mentions"):
        (out / table).mkdir()
    for name, shard in shards(documents):
        write_table(out / "documents" / f"{name}.parquet", document_table(shard))
        write_table(out / "mentions" / f"{name}.parquet", mention_table({d.id: d.mentions for d in shard}))


def place_of(document: Document) -> str:
    """The hash of its id. A shard holds all the documents whose places begin with the same bits."""
    return sha256(document.id.encode()).hexdigest()


def shards(documents: Iterable[Document]) -> Iterator[tuple[str, list[Document]]]:
    ordered = sorted(documents, key=place_of)
    return sorted_shards(ordered) if ordered else iter([("shard", [])])


def sorted_shards(ordered: Iterable[Document], apart: Set[str] = frozenset()) -> Iterator[tuple[str, list[Document]]]:
    """Halve the documents, which come in order of place, by the next bit of it until each part is small.

    A new document therefore changes one shard, or splits it, and leaves the others as they were.
    Those that are named in `apart` end up alone.
    """

    def is_small(members: Sequence[Document]) -> bool:
        fits = len(members) <= SHARD_DOCUMENTS and sum(len(each.text) for each in members) <= SHARD_CHARACTERS
        return len(members) == 1 or (fits and apart.isdisjoint(each.id for each in members))

    coming, previous = ((f"{int(place_of(document), 16):0256b}", document) for document in ordered), None
    ahead: list[tuple[str, Document]] = []
    while ahead := ahead + list(islice(coming, SHARD_DOCUMENTS + 1 - len(ahead))):
        first = ahead[0][0]
        for prefix in (first[:depth] for depth in range(len(first) + 1)):
            is_free = not (previous and previous.startswith(prefix))
            if is_free and is_small(members := [document for place, document in ahead if place.startswith(prefix)]):
                break
        yield f"shard{prefix}", sorted(members, key=lambda document: document.id)
        previous, ahead = first, ahead[len(members) :]
