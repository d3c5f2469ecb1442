"""A user's documents with what else their files say of them, and such documents from CSV."""

from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.corpus.csv_rows import find_header, read_rows
from pipeline.corpus.document import Document
from pipeline.corpus.markup import genre_of
from pipeline.errors import FileError
from pipeline.runtime.files import read_text


class Article(NamedTuple):
    document: Document
    file: Path
    fields: Mapping[str, Any]  # the user's own, such as a date or a title


class TextIds:
    """Ids for documents that have none. They follow from the text, so they stay when other documents come or go."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def __call__(self, text: str) -> str:
        words = " ".join(text.split()).encode(errors="replace")
        return numbered(f"doc-{sha256(words).hexdigest()[:12]}", self._seen)


def numbered(name: str, seen: Counter[str]) -> str:
    """The name, with a number from its second use on."""
    seen[name] += 1
    return name if seen[name] == 1 else f"{name}-{seen[name]}"


def has_texts(path: Path) -> bool:
    """Whether a CSV file holds documents. Others may lie among them, such as a sheet of their events."""
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return find_header(file, ["text"]) is not None


def read_csv(path: Path, new_id: TextIds, *, encoding: str, language: str) -> Iterator[Article]:
    """A document for each row, from the column `text` and the column `id` if there is one."""
    first_rows: dict[str, int] = {}
    for number, row in _rows(path, encoding):
        text = row.pop("text")
        if not (name := row.pop("id").strip() if "id" in row else new_id(text)):
            raise FileError(path, f"row {number} has no id. Give each document its own, or rename the column.")
        if (first := first_rows.setdefault(name, number)) != number:
            raise FileError(path, f'row {number} has the id "{name}", as row {first} has. Give each document its own.')
        yield Article(Document(name, text, language, genre_of(text)), path, row)
    if not first_rows:
        raise FileError(path, "has no row below its header. Put a document in each row.")


def _rows(path: Path, encoding: str) -> Iterator[tuple[int, dict[str, str]]]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            yield from read_rows(file, path, required=["text"], optional=["id"])
    except (OSError, LookupError, UnicodeError):
        read_text(path, encoding)  # which says what is wrong, and on which line
        raise FileError(path, f"is not {encoding} text. Name its encoding with --encoding.") from None
