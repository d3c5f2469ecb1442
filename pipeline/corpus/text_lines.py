"""A file of any size as a stream of text, in which bytes that are not text spoil only their own line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pipeline.errors import FileError
from pipeline.runtime.files import no_encoding, not_text, reading

MAX_LINE_CHARACTERS = 64 * 2**20

_UNDECODED = re.compile("[\ud800-\udfff]")


@contextmanager
def text_stream(path: Path, encoding: str) -> Iterator[IO[str]]:
    try:
        with reading(path, "rt", encoding=encoding, errors="surrogateescape", newline="") as file:
            yield file
    except LookupError:
        raise no_encoding(encoding) from None
    except UnicodeError:
        raise not_text(path, encoding, None) from None


def is_text(text: str) -> bool:
    return text.isascii() or not _UNDECODED.search(text)


def numbered_lines(path: Path, encoding: str) -> Iterator[tuple[int, str] | FileError]:
    """The number and the text of each line that is not blank, or else its fault."""
    with text_stream(path, encoding) as file:
        for number, line in enumerate(_lines(file), 1):
            if line is None:
                yield FileError(path, f"{_too_long()} Write one document on each line.", number)
            elif not is_text(line):
                yield not_text(path, encoding, number)
            elif line := line.removeprefix("\ufeff").rstrip():
                yield number, line


def bounded_lines(file: IO[str], path: Path) -> Iterator[str]:
    """The lines as they are. One that is too long ends the file."""
    for number, line in enumerate(_lines(file), 1):
        if line is None:
            raise FileError(path, f"{_too_long()} Shorten it, since no later row can be read.", number)
        yield line


def _lines(file: IO[str]) -> Iterator[str | None]:
    """None stands for a line that is too long to hold."""
    while line := file.readline(MAX_LINE_CHARACTERS + 1):
        yield line if len(line) <= MAX_LINE_CHARACTERS else None
        while len(line) > MAX_LINE_CHARACTERS and not line.endswith(("\n", "\r")):
            line = file.readline(MAX_LINE_CHARACTERS + 1)


def _too_long() -> str:
    return f"has over {MAX_LINE_CHARACTERS:,} characters."
