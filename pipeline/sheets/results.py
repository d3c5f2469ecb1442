"""What the describe stage made, document by document, as records and as rows."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.document import Document, Mention
from pipeline.corpus.ontology import type_key
from pipeline.corpus.origins import Origin, read_kinds, read_origins
from pipeline.corpus.records import as_record
from pipeline.corpus.safe_json import Record
from pipeline.corpus.tables import documents_in, mentions_in
from pipeline.runtime.parquet import read_table
from pipeline.sheets.columns import DETAILS, PHRASES, extent, field_names


class Described(NamedTuple):
    document: Document
    origin: Origin  # its fields have the names that they are written under
    details: Sequence[Record]  # the stage's row for each mention

    def record(self) -> Record:
        """The document as a corpus holds it, and more."""
        record = as_record(self.document)
        for mention, details in zip(record["mentions"], self.details, strict=True):
            mention |= {name: details[name] for name in DETAILS}
        return {**record, "file": self.origin.file, **self.origin.fields}

    def rows(self, per: str) -> list[Record]:
        shared = {"file": self.origin.file, "document": self.document.id, **self.origin.fields}
        rows = [
            {name: details[name] for name in ("id", "trigger", "type", "realis", "hopper", "confidence", *DETAILS)}
            | dict(zip(("begin", "end"), extent(mention), strict=True))
            | shared
            for mention, details in zip(self.document.mentions, self.details, strict=True)
        ]
        return _per_hopper(rows) if per == "hopper" else rows


def described_in(documents: Path, origins: Path, events: Path, types: Collection[str] | None) -> Iterator[Described]:
    """The documents of one shard, from its files."""
    table, details = read_table(events), defaultdict[str, Record](dict)
    for row in table.to_pylist():
        details[row["doc_id"]][row["id"]] = row
    places, names = read_origins(origins), field_names(read_kinds(origins))
    mentions = mentions_in(table, places)
    for document in documents_in(read_table(documents)):
        kept, (file, fields) = kept_mentions(mentions[document.id], types), places[document.id]
        yield Described(
            replace(document, mentions=kept),
            Origin(file, {names[field]: value for field, value in fields.items()}),
            [details[document.id][mention.id] for mention in kept],
        )


def kept_mentions(mentions: Sequence[Mention], types: Collection[str] | None) -> tuple[Mention, ...]:
    """Those that have a place in the text, and one of the `types` if any are given, as `type_key` spells them."""
    return tuple(each for each in mentions if each.spans and (types is None or type_key(each.type) in types))


def own_columns(origins: Path) -> dict[str, str]:
    """The user's fields as they are written, each with its Arrow type."""
    names = field_names(kinds := read_kinds(origins))
    return {names[field]: kind for field, kind in kinds.items()}


def as_text(value: object) -> str:
    """A field's value in a cell."""
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _per_hopper(rows: Sequence[Record]) -> list[Record]:
    """The row of each hopper's most confident nugget. The others fill its empty slots."""
    hoppers = defaultdict(list)
    for row in rows:
        hoppers[row["hopper"]].append(row)
    merged = []
    for members in hoppers.values():
        ranked = sorted(members, key=lambda row: -(row["confidence"] or 0))
        phrases = {slot: next(filter(None, (row[slot] for row in ranked)), None) for slot in PHRASES}
        triggers = " | ".join(row["trigger"] for row in members)
        merged.append(ranked[0] | phrases | {"nuggets": len(members), "triggers": triggers})
    return merged
