"""Files of any size, plain or compressed, read from start to end."""

import bz2
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pipeline.errors import FileError

OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}
HEAD_BYTES = 2**18
MAX_LINE_BYTES = 2**27


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """The file's bytes, decompressed as its suffix says."""
    try:
        with OPENERS.get(path.suffix, open)(path, "rb") as file:
            yield file
    except EOFError:
        raise FileError(path, "is cut short. Copy or download it again.") from None
    except (OSError, zlib.error) as error:
        if reason := getattr(error, "strerror", None):
            raise FileError(path, f"cannot be read: {reason}. Check the path.") from None
        raise FileError(path, f"is damaged, or is not a {path.suffix} file. Copy or download it again.") from None


def head(path: Path) -> bytes:
    """Enough of a file to tell its kind."""
    with opened(path) as file:
        return file.read(HEAD_BYTES)


def rest_of_line(file: Any, path: Path) -> bytes:
    """Within a limit, since a small compressed file can hold a line of any length."""
    if len(line := file.readline(MAX_LINE_BYTES + 1)) > MAX_LINE_BYTES:
        raise FileError(path, f"has a line of over {MAX_LINE_BYTES >> 20} MiB. Is it the right file?")
    return line


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, without their ends."""
    with opened(path) as file:
        for number, line in enumerate(iter(lambda: rest_of_line(file, path), b""), 1):
            try:
                text = line.decode().removeprefix("\ufeff").rstrip("\r\n")
            except UnicodeDecodeError:
                raise FileError(path, "is not UTF-8 text. Convert it, or name another file.", number) from None
            if "\0" in text:
                raise FileError(path, "is not UTF-8 text. Convert it, or name another file.", number)
            if text.strip():
                yield number, text


def plain_name(path: Path) -> Path:
    """The name without any suffix of compression."""
    return Path(path.stem if path.suffix in OPENERS else path.name)
