"""A user's documents with what else their files say of them, and such documents from CSV."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from pipeline.corpus.csv_rows import find_header, scan_rows
from pipeline.corpus.document import Document
from pipeline.corpus.markup import genre_of
from pipeline.corpus.text_lines import bounded_lines, is_text, text_stream
from pipeline.errors import FileError
from pipeline.runtime.files import not_text
from pipeline.runtime.spool import Spool

Counts: TypeAlias = dict[str, int] | Spool[int]


class Article(NamedTuple):
    document: Document
    file: Path
    fields: Mapping[str, Any]  # the user's own, such as a date or a title


def text_id(text: str, seen: Counts) -> str:
    """An id for a document that has none. It follows from the text, so it stays when other documents come or go."""
    words = " ".join(text.split()).encode(errors="replace")
    return numbered(f"doc-{sha256(words).hexdigest()[:12]}", seen)


def numbered(name: str, seen: Counts) -> str:
    """The name, with a number from its second use on."""
    seen[name] = count = seen.get(name, 0) + 1
    return name if count == 1 else f"{name}-{count}"


def has_texts(path: Path) -> bool:
    """Whether a CSV file holds documents. Others may lie among them, such as a sheet of their events."""
    try:
        with text_stream(path, "utf-8") as file:
            return find_header(bounded_lines(file, path), ["text"]) is not None
    except FileError:  # reading it will say why
        return True


def scan_csv(path: Path, seen: Counts, *, encoding: str, language: str) -> Iterator[Article | FileError]:
    """A document or a fault for each row, from the column `text` and the column `id` if there is one."""
    item = None
    with Spool[int]() as first_rows:
        for item in _rows(path, encoding):
            if isinstance(item, FileError):
                yield item
                continue
            number, row = item
            text = row.pop("text")
            if not (name := row.pop("id").strip() if "id" in row else text_id(text, seen)):
                yield FileError(path, f"row {number} has no id. Give each document its own, or rename the column.")
            elif (first := first_rows.setdefault(name, number)) != number:
                yield FileError(
                    path, f'row {number} has the id "{name}", as row {first} has. Give each document its own.'
                )
            else:
                yield Article(Document(name, text, language, genre_of(text)), path, row)
    if item is None:
        raise FileError(path, "has no row below its header. Put a document in each row.")


def _rows(path: Path, encoding: str) -> Iterator[tuple[int, dict[str, str]] | FileError]:
    with text_stream(path, encoding) as file:
        if not is_text(next(bounded_lines(file, path), "")):  # as in UTF-16, where no header would be found
            raise not_text(path, encoding, 1)
        file.seek(0)
        for item in scan_rows(file, path, required=["text"], optional=["id"]):
            if isinstance(item, FileError) or all(map(is_text, chain(*item[1].items()))):
                yield item
            else:
                yield not_text(path, encoding, item[0])
