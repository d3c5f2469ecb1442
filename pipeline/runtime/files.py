"""Reading text, and writing files and folders so that they appear whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.errors import FileError, SluiceError

MAX_FILE_BYTES = 256 * 2**20
PARTIAL = ".partial"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if (size := os.fstat(file.fileno()).st_size) > MAX_FILE_BYTES:
                raise FileError(path, f"has {size >> 20} MiB, over the limit of {MAX_FILE_BYTES >> 20} MiB. Split it.")
            return file.read()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}. Check the path.") from None


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """The characters of a file with its line ends as they are, less any byte-order mark."""
    try:
        return read_bytes(path).decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise SluiceError(f'There is no encoding "{encoding}". Usual ones are utf-8, utf-16 and cp1252.') from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(path, f"is not {encoding} text. Name its encoding with --encoding.", line) from None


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
        hidden = path.rename(_temporary(path))  # so that a kill never leaves half a folder under its name
        shutil.rmtree(hidden)
    else:
        path.unlink(missing_ok=True)


def _temporary(path: Path) -> Path:
    return path.with_name(f".{os.urandom(8).hex()}{PARTIAL}")
