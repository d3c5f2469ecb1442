"""Reading text, and writing files and folders so that they appear whole or not at all."""

import errno
import gzip
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pipeline.errors import FileError, SluiceError

MAX_FILE_BYTES = 256 * 2**20
PARTIAL = ".partial"


def unzipped(path: Path) -> Path:
    """The name of what the file holds: its own, less any `.gz`."""
    return path.with_suffix("") if path.name.lower().endswith(".gz") else path


@contextmanager
def reading(path: Path, mode: str = "rb", **options: str) -> Iterator[IO[Any]]:
    """The open file, unpacked if it is named `.gz`. A failure to read it within the block is a `FileError`."""
    opener: Callable[..., Any] = gzip.open if unzipped(path) is not path else open
    try:
        with opener(path, mode, **options) as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileError(path, f"is not a whole gzip file: {error}. Fetch or pack it again.") from None
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}. Check the path.") from None


def read_bytes(path: Path) -> bytes:
    with reading(path) as file:
        content = bytearray()
        while piece := file.read(2**20):
            content += piece
            if len(content) > MAX_FILE_BYTES:
                raise FileError(path, f"is over the limit of {MAX_FILE_BYTES >> 20} MiB. Split it.")
    return bytes(content)


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """The characters of a file with its line ends as they are, less any byte-order mark."""
    try:
        text = read_bytes(path).decode(encoding).removeprefix("\ufeff")
        text.encode()  # a few encodings can spell half of a surrogate pair
        return text
    except LookupError:
        raise no_encoding(encoding) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise not_text(path, encoding, line) from None
    except UnicodeError:
        raise not_text(path, encoding, None) from None


def no_encoding(encoding: str) -> SluiceError:
    return SluiceError(f'There is no encoding "{encoding}". Usual ones are utf-8, utf-16 and cp1252.')


def not_text(path: Path, encoding: str, line: int | None) -> FileError:
    return FileError(path, f"is not {encoding} text. Name its encoding with --encoding.", line)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path beside `path`, and rename the file or folder made there when the block succeeds.

    A file is replaced. A folder that is already there stays: its name is a digest, so another run made the same.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = _temporary(path)
    try:
        yield temporary
        try:
            temporary.replace(path)
        except OSError as error:
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):
                raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        remove(temporary)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")


def remove(path: Path) -> None:
    """Delete a file or folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        with suppress(FileNotFoundError):  # another run is removing it too
            shutil.rmtree(path.rename(_temporary(path)))  # so that a kill never leaves half a folder under its name
    else:
        path.unlink(missing_ok=True)


def _temporary(path: Path) -> Path:
    return path.with_name(f".{os.urandom(8).hex()}{PARTIAL}")
