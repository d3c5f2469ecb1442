"""What the describe stage made, document by document, as records and as rows."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.document import Document
from pipeline.corpus.origins import FIELDS, ORIGINS, Origin, read_origins
from pipeline.corpus.records import as_record
from pipeline.corpus.safe_json import Record
from pipeline.corpus.tables import documents_in, mentions_in
from pipeline.runtime.parquet import read_table, shard_files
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


@dataclass(frozen=True)
class Results:
    """The outputs of an ingest and a describe stage. Iterating holds one shard at a time."""

    source: Path
    events: Path
    types: Collection[str] | None = None  # the only ones to give, as the stage spells them

    @cached_property
    def fields(self) -> dict[str, str]:
        """The user's own columns, each with its Arrow type."""
        return {self._names[field]: kind for field, kind in self._kinds.items()}

    def __iter__(self) -> Iterator[Described]:
        for shard in shard_files(self.events):
            table, details = read_table(shard), defaultdict[str, Record](dict)
            for row in table.to_pylist():
                details[row["doc_id"]][row["id"]] = row
            origins = read_origins(self.source / ORIGINS / shard.name)
            mentions = mentions_in(table, origins)
            for document in documents_in(read_table(self.source / "documents" / shard.name)):
                kept = [m for m in mentions[document.id] if m.spans and (self.types is None or m.type in self.types)]
                origin = origins[document.id]
                yield Described(
                    replace(document, mentions=tuple(kept)),
                    origin._replace(fields={self._names[field]: value for field, value in origin.fields.items()}),
                    [details[document.id][mention.id] for mention in kept],
                )

    @cached_property
    def _kinds(self) -> dict[str, str]:
        return json.loads((self.source / FIELDS).read_bytes())

    @cached_property
    def _names(self) -> dict[str, str]:
        return field_names(self._kinds)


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
