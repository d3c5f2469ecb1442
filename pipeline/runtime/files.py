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
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
LAST_BYTES = 2**16  # a disk with less is full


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
            is_taken = error.errno in (errno.ENOTEMPTY, errno.EEXIST) or (os.name == "nt" and path.is_dir())
            if not is_taken:
                raise OSError(error.errno, error.strerror, str(path)) from None
    except Exception as error:
        if number := _lack_of_room(error, path.parent):
            raise OSError(number, f"{os.strerror(number)}. Make room, and run it again", str(path)) from None
        raise
    finally:
        remove(temporary)


def _lack_of_room(error: Exception, folder: Path) -> int | None:
    """Libraries tell of a full disk each in their own way, and some give neither a number nor a file."""
    if isinstance(error, OSError) and error.errno:
        return error.errno if error.errno in NO_ROOM else None
    with suppress(OSError):
        if not isinstance(error, SluiceError) and (disk := shutil.disk_usage(folder)).free < LAST_BYTES < disk.total:
            return errno.ENOSPC
    return None


def write_text(path: Path, text: str) -> None:
    with atomic(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")


def remove(path: Path) -> None:
    """Delete a file or folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        with suppress(FileNotFoundError):  # another run is removing it too
            # Renamed first, so that a kill never leaves half a folder under its name.
            shutil.rmtree(path if path.name.endswith(PARTIAL) else path.rename(_temporary(path)))
    else:
        path.unlink(missing_ok=True)


def remove_leftovers(path: Path) -> None:
    """Delete what killed runs had begun to write for this path. No live one may be writing it."""
    for leftover in list(path.parent.glob(f".{_tag(path)}*{PARTIAL}")):
        remove(leftover)


def _temporary(path: Path) -> Path:
    return path.with_name(f".{_tag(path)}{os.urandom(4).hex()}{PARTIAL}")


def _tag(path: Path) -> str:
    return f"{zlib.crc32(os.fsencode(path.name)):08x}"
