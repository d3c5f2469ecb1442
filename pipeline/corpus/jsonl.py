"""JSON Lines, with a document on each line: unlabelled input, or Sluice's own output."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.findings import noting, refuse
from pipeline.corpus.records import as_record, labelled_document, unlabelled_document
from pipeline.corpus.safe_json import Record, parse_object
from pipeline.errors import FileError, SluiceError

MAX_LINE_CHARACTERS = 64 * 2**20
MAX_FAULTS = 1000  # a file in another format has one on every line

_LINE_BREAKS = ("\x85", "\u2028", "\u2029")  # JSON allows them in a string, but many readers split lines there


def read_jsonl(path: Path, *, encoding: str = "utf-8", language: str = "en", labelled: bool) -> Iterator[Document]:
    return (document for document, _ in read_records(path, encoding=encoding, language=language, labelled=labelled))


def read_records(path: Path, *, encoding: str, language: str, labelled: bool) -> Iterator[tuple[Document, Record]]:
    """Each document with its line. After a fault no more are yielded, and the rest is read only for its faults."""
    document_of = labelled_document if labelled else unlabelled_document
    faults: list[FileError] = []
    first_lines: dict[str, int] = {}
    with noting(faults):
        for number, line in _lines(path, encoding):
            with noting(faults):
                record = parse_object(line, path, number)
                document = document_of(record, language=language, path=path, line=number)
                if (first := first_lines.setdefault(document.id, number)) != number:
                    problem = f'the id "{document.id}" is already used on line {first}. Give each document its own.'
                    raise FileError(path, problem, number)
            if not faults:
                yield document, record
            elif len(faults) >= MAX_FAULTS:
                break
    refuse(faults)
    if not first_lines:
        raise FileError(path, 'is empty. Write a document on each line, as {"id": ..., "text": ...}.')


def _lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    """The number and the text of each line that is not blank."""
    number = 0
    try:
        with path.open(encoding=encoding, newline="\n") as file:
            while line := file.readline(MAX_LINE_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_LINE_CHARACTERS:
                    problem = f"has over {MAX_LINE_CHARACTERS:,} characters. Write one document on each line."
                    raise FileError(path, problem, number)
                if line := line.removeprefix("\ufeff").rstrip():
                    yield number, line
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}. Check the path.") from None
    except LookupError:
        raise SluiceError(f'There is no encoding "{encoding}". Usual ones are utf-8, utf-16 and cp1252.') from None
    except UnicodeError as error:
        ahead = error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
        problem = f"is not {encoding} text. Name its encoding with --encoding."
        raise FileError(path, problem, number + 1 + ahead) from None


def write_jsonl(documents: Iterable[Document], path: Path) -> None:
    write_lines(map(as_record, documents), path)


def write_lines(records: Iterable[Record], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for record in records:
            line = json.dumps(record, ensure_ascii=False)
            for character in _LINE_BREAKS:
                line = line.replace(character, f"\\u{ord(character):04x}")
            file.write(f"{line}\n")
