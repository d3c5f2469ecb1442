"""The ingest stage of documents to extract from. Its memory is flat, and a bad document costs no other."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.corpus.document import Document, Mention
from pipeline.corpus.findings import refuse
from pipeline.corpus.ontology import canonical_type
from pipeline.corpus.origins import ORIGINS, FieldKinds, Origin, origin_table
from pipeline.corpus.scripts import Strays
from pipeline.corpus.sources import scan_articles
from pipeline.corpus.tables import document_table, mention_table
from pipeline.corpus.tbf import read_tbf
from pipeline.errors import FileError
from pipeline.ingest import place_of, sorted_shards
from pipeline.runtime.digests import name_within
from pipeline.runtime.parquet import write_table
from pipeline.runtime.spool import Spool

ORDER, SUMMARY = "order.jsonl", "summary.json"
MAX_CHARACTERS = 8_000_000  # of one document, which a worker takes whole: over a million words

Entry = tuple[str, str, str, tuple[Mention, ...], str, Mapping[str, Any]]
"""A document's id, text, genre, nuggets, file and fields. A plain tuple is pickled several times as fast."""


class Summary(NamedTuple):
    documents: int
    faults: list[FileError]  # of what was left out


def ingest_input(
    out: Path,
    *,
    source: Path,
    encoding: str,
    language: str,
    nuggets: Path | None = None,
    apart: Sequence[str] = (),
    left_out: Mapping[str, str] = {},
) -> None:
    """The documents with any nuggets, their files and own fields, the order of the input, and its faults.

    The documents named in `apart` get a shard each, and those in `left_out` count as faults, for the reason given.
    """
    given = read_tbf(nuggets, encoding=encoding) if nuggets else {}
    faults, kinds, strays, folder, documents = list[FileError](), FieldKinds(), Strays(language), _folder(source), 0
    file_name = lru_cache(1)(partial(name_within, folder))
    with Spool[Entry](out) as spool:
        with (out / ORDER).open("w", encoding="ascii") as order:
            for article in scan_articles(source, encoding=encoding, language=language):
                if isinstance(article, FileError):
                    faults.append(article)
                    continue
                document, file, fields = article
                kept = _kept_nuggets(document, given.pop(document.id, []), nuggets) if nuggets else ()
                if problem := _problem(document, left_out):
                    faults.append(FileError(file, f'"{document.id}" {problem}'))
                    continue
                strays.note(document)
                kinds.note(fields)
                spool[place_of(document)] = document.id, document.text, document.genre, kept, file_name(file), fields
                order.write(f"{json.dumps(document.id)}\n")
                documents += 1
        if not documents:
            refuse(faults)
        if nuggets and given and not faults:
            problem = f'has {len(given)} documents that the input lacks, such as "{next(iter(given))}".'
            raise FileError(nuggets, f"{problem} Name the folder that holds their sources.")
        strays.judge(source)
        _write_shards(out, spool.values(), language, kinds.arrow_types(), set(apart), has_nuggets=bool(nuggets))
    listed = [(name_within(folder, Path(fault.path)), fault.problem, fault.line) for fault in faults]
    (out / SUMMARY).write_text(json.dumps({"documents": documents, "faults": listed}))


def read_summary(ingested: Path, source: Path) -> Summary:
    summary, folder = json.loads((ingested / SUMMARY).read_bytes()), _folder(source)
    return Summary(summary["documents"], [FileError(folder / file, *rest) for file, *rest in summary["faults"]])


def read_order(ingested: Path) -> Iterator[str]:
    """The documents' ids, as the input has them."""
    with (ingested / ORDER).open(encoding="ascii") as file:
        yield from map(json.loads, file)


def _problem(document: Document, left_out: Mapping[str, str]) -> str | None:
    if len(document.text) > MAX_CHARACTERS:
        return f"has {len(document.text):,} characters, over the limit of {MAX_CHARACTERS:,}. Split it."
    return f"could not be processed. {left_out[document.id]}" if document.id in left_out else None


def _folder(source: Path) -> Path:
    return source if source.is_dir() else source.parent


def _kept_nuggets(document: Document, mentions: Sequence[Mention], path: Path) -> tuple[Mention, ...]:
    for mention in mentions:
        if max(end for _, end in mention.spans) > len(document.text):
            raise FileError(path, f'mention {mention.id} lies beyond the end of "{document.id}". Is this its source?')
    return tuple(mention._replace(type=canonical_type(mention.type), hopper=None) for mention in mentions)


def _write_shards(
    out: Path,
    ordered: Iterator[Entry],
    language: str,
    kinds: Mapping[str, str],
    apart: set[str],
    *,
    has_nuggets: bool,
) -> None:
    origins: dict[str, Origin] = {}

    def documents() -> Iterator[Document]:
        for name, text, genre, mentions, file, fields in ordered:
            origins[name] = Origin(file, fields)
            yield Document(name, text, language, genre, mentions)

    for name, shard in sorted_shards(documents(), apart):
        tables = {"documents": document_table(shard)}
        tables[ORIGINS] = origin_table({document.id: origins.pop(document.id) for document in shard}, kinds)
        if has_nuggets:
            tables["mentions"] = mention_table({document.id: document.mentions for document in shard})
        for folder, table in tables.items():
            (out / folder).mkdir(exist_ok=True)
            write_table(out / folder / f"{name}.parquet", table)
