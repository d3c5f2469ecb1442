"""JSON Lines, with a document on each line: unlabelled input, or Sluice's own output."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.findings import MAX_FAULTS, noting, strictly
from pipeline.corpus.records import as_record, labelled_document, unlabelled_document
from pipeline.corpus.safe_json import Record, parse_object
from pipeline.corpus.text_lines import numbered_lines
from pipeline.errors import FileError
from pipeline.runtime.spool import Spool

_LINE_BREAKS = ("\x85", "\u2028", "\u2029")  # JSON allows them in a string, but many readers split lines there


def read_jsonl(path: Path, *, encoding: str = "utf-8", language: str = "en", labelled: bool) -> Iterator[Document]:
    records = scan_records(path, encoding=encoding, language=language, labelled=labelled)
    return (document for document, _ in strictly(records))


def scan_records(
    path: Path, *, encoding: str, language: str, labelled: bool
) -> Iterator[tuple[Document, Record] | FileError]:
    """Each document with its line, or the faults of that line."""
    document_of = labelled_document if labelled else unlabelled_document
    lines, has_documents = 0, False
    with Spool[int]() as first_lines:
        for lines, item in enumerate(numbered_lines(path, encoding), 1):
            faults = [item] if isinstance(item, FileError) else []
            if not isinstance(item, FileError):
                number, line = item
                with noting(faults):
                    record = parse_object(line, path, number)
                    document = document_of(record, language=language, path=path, line=number)
                    if (first := first_lines.setdefault(document.id, number)) != number:
                        problem = f'the id "{document.id}" is already used on line {first}.'
                        raise FileError(path, f"{problem} Give each document its own.", number)
            yield from faults
            if not faults:
                has_documents = True
                yield document, record
            elif lines >= MAX_FAULTS and not has_documents:
                raise FileError(path, f"has no document on its first {lines:,} lines, so the rest was not read.")
    if not lines:
        raise FileError(path, 'is empty. Write a document on each line, as {"id": ..., "text": ...}.')


def write_jsonl(documents: Iterable[Document], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(format_line(as_record(document)) for document in documents)


def format_line(record: Record) -> str:
    line = json.dumps(record, ensure_ascii=False)
    for character in _LINE_BREAKS:
        line = line.replace(character, f"\\u{ord(character):04x}")
    return f"{line}\n"
