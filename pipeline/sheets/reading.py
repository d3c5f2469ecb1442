"""A corrected sheet as an ordinary corpus: the documents that have marked rows, and what those rows say."""

import logging
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.csv_rows import scan_rows
from pipeline.corpus.document import Mention, Span
from pipeline.corpus.findings import strictly
from pipeline.corpus.ontology import ACE_ONLY_TYPES, TAC_TYPES, canonical_realis, canonical_type, type_key
from pipeline.corpus.pieces import text_at
from pipeline.corpus.provenance import write_provenance
from pipeline.corpus.scripts import checked_as
from pipeline.corpus.sources import read_articles
from pipeline.corpus.tables import mention_table
from pipeline.errors import FileError, SluiceError
from pipeline.ingest import write_shards
from pipeline.ontologies.ingest import COUNTEREXAMPLES
from pipeline.runtime.files import read_bytes, read_text
from pipeline.runtime.parquet import write_table
from pipeline.sheets.cells import unguarded
from pipeline.sheets.columns import MARK, event_id
from pipeline.sheets.locating import Library, Row, offsets_of, span_of
from pipeline.sheets.marks import MARKS, read_mark, read_type

REQUIRED = (MARK, "trigger", "type")
OPTIONAL = ("realis", "sentence", "file", "document", "hopper", "id", "begin", "end", "nuggets")
MAX_NAMED_ROWS = 20
MAX_OWN_TYPES = 500  # of the sheet, among which a row's earlier type is sought

logger = logging.getLogger(__name__)


class Event(NamedTuple):
    doc_id: str
    span: Span
    type: str


class Correction(NamedTuple):
    row: int
    event: Event
    is_right: bool
    realis: str | None
    hopper: str | None
    replaces: Event | None  # what the row said before it was edited


def ingest_corrections(out: Path, *, sheet: Path, source: Path, encoding: str, types: Sequence[str] | None) -> None:
    rows = _read_sheet(sheet, encoding)
    if not any(row[MARK] for row in rows.values()):
        raise FileError(sheet, f'has no marked row. Type one of {", ".join(MARKS)} under "{MARK}", and save it.')
    library = Library(read_articles(source, encoding=encoding))
    right, wrong = _verdicts(_corrections(rows, library, types, sheet), sheet)
    _warn_of_unused(rows, library, sheet)
    mentions, counterexamples = _mentions(right, library), _mentions(wrong, library)
    marked = (library.by_id[name].document for name in {*mentions, *counterexamples})
    documents = (replace(document, mentions=tuple(mentions.get(document.id, ()))) for document in marked)
    write_shards(out, checked_as("en", sorted(documents, key=lambda document: document.id), source))
    write_table(out / COUNTEREXAMPLES, mention_table(counterexamples))
    write_provenance(out, layout="the marked rows of a sheet")


def _read_sheet(path: Path, encoding: str) -> dict[int, Row]:
    sheet = StringIO(_sheet_text(path, encoding), newline="")
    rows = strictly(scan_rows(sheet, path, required=REQUIRED, optional=OPTIONAL))
    return {
        number: {
            name: unguarded(row.get(name, "").strip(), is_id=name in ("document", "file"))
            for name in REQUIRED + OPTIONAL
        }
        for number, row in rows
    }


def _sheet_text(path: Path, encoding: str) -> str:
    """`encoding` is the source's, and a spreadsheet saves in its own. Every trigger is checked against the source."""
    start = read_bytes(path)[:4]
    if start in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):
        raise FileError(path, 'is a workbook under another name. Open it, and save it as "CSV UTF-8".')
    try:
        return read_text(path, "utf-16" if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8")
    except FileError:
        return read_text(path, "cp1252" if type_key(encoding).startswith("utf") else encoding)


def _corrections(rows: dict[int, Row], library: Library, types: Sequence[str] | None, sheet: Path) -> list[Correction]:
    own = Counter(canonical_type(row["type"]) for row in rows.values()).most_common(MAX_OWN_TYPES)
    earlier_types = sorted({*(types or ()), *TAC_TYPES, *ACE_ONLY_TYPES, *dict(own)})
    corrections, faults = [], []
    for number, row in rows.items():
        try:
            if row[MARK]:
                corrections.append(_correction(number, row, library, types, earlier_types))
        except SluiceError as error:
            faults.append(f"row {number}: {error}")
    if faults:
        heading = [f"{len(faults)} rows cannot be used."] if faults[1:] else []
        more = [f"... and {len(faults) - MAX_NAMED_ROWS} more."] if faults[MAX_NAMED_ROWS:] else []
        raise FileError(sheet, "\n".join([*heading, *faults[:MAX_NAMED_ROWS], *more]))
    return corrections


def _correction(
    number: int, row: Row, library: Library, types: Sequence[str] | None, earlier_types: Iterable[str]
) -> Correction:
    mark, kind = read_mark(row[MARK]), read_type(row["type"], types)
    prose = library.document_of(row)
    event = Event(prose.document.id, span_of(row, prose, is_added=mark == "added"), kind)
    offsets = None if mark == "added" else offsets_of(row)
    earlier = (Event(event.doc_id, offsets, each) for each in earlier_types) if offsets else ()
    was = next((each for each in earlier if _has_id(row, each)), event)
    if was.type == event.type and mark != "changed":  # the trigger is the same, in a text that has moved
        was = event
    if mark == "wrong" and was != event:
        raise SluiceError(
            f"it is marked wrong, but its type was changed from {was.type}. Mark it changed, or undo that."
        )
    realis = canonical_realis(row["realis"])
    return Correction(number, event, mark != "wrong", realis, row["hopper"] or None, None if was == event else was)


def _has_id(row: Row, event: Event) -> bool:
    return row["id"].lower().startswith(event_id(*event))


def _verdicts(corrections: Iterable[Correction], sheet: Path) -> tuple[list[Correction], list[Correction]]:
    """What is an event and what is not, each once."""
    said: dict[Event, Correction] = {}
    for each in corrections:
        if (first := said.setdefault(each.event, each)).is_right != each.is_right:
            raise FileError(sheet, f"row {each.row}: it contradicts row {first.row}, about the same trigger and type.")
    for each in list(said.values()):
        if each.replaces:
            said.setdefault(each.replaces, each._replace(event=each.replaces, is_right=False))
    return [c for c in said.values() if c.is_right], [c for c in said.values() if not c.is_right]


def _mentions(corrections: Iterable[Correction], library: Library) -> dict[str, list[Mention]]:
    mentions = defaultdict(list)
    for each in sorted(corrections, key=lambda each: each.event):
        doc_id, span, kind = each.event
        text = text_at(library.by_id[doc_id].document.text, [span])
        labels = (each.realis, each.hopper) if each.is_right else (None, None)
        mentions[doc_id].append(Mention(event_id(*each.event), (span,), text, kind, *labels))
    return mentions


def _is_edited(row: Row, library: Library) -> bool:
    """Whether its trigger or its type is plainly not what `extract` wrote."""
    if not row["id"]:
        return bool(row["trigger"])
    if not ((prose := library.by_id.get(row["document"])) and (offsets := offsets_of(row))):
        return False
    return not _has_id(row, Event(row["document"], offsets, row["type"])) or len(prose.cell(offsets)) != len(
        row["trigger"]
    )


def _warn_of_unused(rows: dict[int, Row], library: Library, sheet: Path) -> None:
    if any(row["id"] for row in rows.values()):
        typed = [str(number) for number, row in rows.items() if not row[MARK] and _is_edited(row, library)]
        if typed:
            named = ", ".join(typed[:MAX_NAMED_ROWS]) + " and more" * bool(typed[MAX_NAMED_ROWS:])
            logger.warning("%s: rows that were added or edited without a mark are not learned from: %s.", sheet, named)
    if any(row[MARK] and row["nuggets"] not in ("", "1") for row in rows.values()):
        logger.warning("%s has a row for each hopper. A mark counts only for the trigger that its row shows.", sheet)
