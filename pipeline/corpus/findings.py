"""What reading finds: faults, which refuse a file, and repairs, which are reported."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, TypeVar

from pipeline.errors import FileError

MAX_FAULTS = 1000  # a file in another format has one on every line

T = TypeVar("T")

logger = logging.getLogger(__name__)


class FileErrors(FileError):
    """Several faults. Its own message is that of the first."""

    def __init__(self, faults: Sequence[FileError]) -> None:
        super().__init__(faults[0].path, faults[0].problem, faults[0].line)
        self.args, self.faults = (faults,), faults


def refuse(faults: Sequence[FileError]) -> None:
    """Raise the faults together, if there are any."""
    if faults:
        raise FileErrors(faults)


@contextmanager
def noting(faults: list[FileError]) -> Iterator[None]:
    """Add the faults that end the block to `faults`, and go on."""
    try:
        yield
    except FileError as error:
        faults += error.faults if isinstance(error, FileErrors) else [error]


def leniently(items: Iterable[T | FileError]) -> Iterator[T | FileError]:
    """The items and the faults among them, and last any fault that ended them."""
    try:
        yield from items
    except FileError as error:
        yield error


def strictly(items: Iterable[T | FileError]) -> Iterator[T]:
    """The items as far as the first fault. The rest is read only for its faults, which are raised together."""
    faults: list[FileError] = []
    for item in leniently(items):
        if not isinstance(item, FileError):
            if not faults:
                yield item
        elif len(faults := [*faults, item]) >= MAX_FAULTS:
            break
    refuse(faults)


class Repair(NamedTuple):
    """Where what was read differs from what the file says."""

    path: Path
    change: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}{f', line {self.line}' if self.line else ''}: {self.change}"


_repairs: ContextVar[list[Repair] | None] = ContextVar("repairs", default=None)


def report_repair(path: Path, change: str, line: int | None = None) -> None:
    """Log a warning, unless repairs are being collected."""
    if (repairs := _repairs.get()) is None:
        logger.warning("%s", Repair(path, change, line))
    else:
        repairs.append(Repair(path, change, line))


@contextmanager
def collected_repairs() -> Iterator[list[Repair]]:
    repairs: list[Repair] = []
    token = _repairs.set(repairs)
    try:
        yield repairs
    finally:
        _repairs.reset(token)
