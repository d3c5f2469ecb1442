"""A mapping that lies on disk, for what grows with a collection: its ids, or its documents on the way to an order."""

import errno
import os
import pickle
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from pipeline.runtime.files import PARTIAL

Value = TypeVar("Value")

_SET_UP = """
    PRAGMA page_size = 16384; PRAGMA cache_size = 512; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
    CREATE TABLE spool (key BLOB PRIMARY KEY, value BLOB)
"""


class Spool(Generic[Value]):
    """It lasts for a `with` block. Without a folder it lies among the system's temporary files, once it is large."""

    def __init__(self, folder: Path | None = None) -> None:
        self._file = folder and folder / f".{os.urandom(8).hex()}{PARTIAL}"
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        try:
            self._database = sqlite3.connect(self._file or "", check_same_thread=False)
            self._database.executescript(_SET_UP)
        except sqlite3.OperationalError as error:
            raise self._as_system_error(error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()
        if self._file:
            self._file.unlink(missing_ok=True)

    def __setitem__(self, key: str, value: Value) -> None:
        self._execute("INSERT OR REPLACE INTO spool VALUES (?, ?)", _bytes(key), pickle.dumps(value))

    def get(self, key: str, default: Any = None) -> Value:
        row = self._execute("SELECT value FROM spool WHERE key = ?", _bytes(key)).fetchone()
        return pickle.loads(row[0]) if row else default

    def setdefault(self, key: str, value: Value) -> Value:
        added = self._execute("INSERT OR IGNORE INTO spool VALUES (?, ?)", _bytes(key), pickle.dumps(value)).rowcount
        return value if added else self.get(key)

    def values(self) -> Iterator[Value]:
        """In the order of their keys."""
        try:
            yield from (pickle.loads(value) for (value,) in self._execute("SELECT value FROM spool ORDER BY key"))
        except sqlite3.OperationalError as error:
            raise self._as_system_error(error) from None

    def _execute(self, statement: str, *values: bytes) -> sqlite3.Cursor:
        try:
            return self._database.execute(statement, values)
        except sqlite3.OperationalError as error:
            raise self._as_system_error(error) from None

    def _as_system_error(self, error: sqlite3.OperationalError) -> OSError:
        number = errno.ENOSPC if error.sqlite_errorcode == sqlite3.SQLITE_FULL else errno.EIO
        return OSError(number, os.strerror(number), str(self._file or "The temporary folder"))


def _bytes(key: str) -> bytes:
    """UTF-8 sorts as the characters do."""
    return key.encode(errors="surrogatepass")
