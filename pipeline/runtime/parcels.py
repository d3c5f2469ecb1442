"""A job on its way to another machine, where Sluice and its resources may lie elsewhere, and its answer."""

import ctypes
import logging
import pickle
import platform
import sys
import traceback
from functools import cache
from io import BytesIO
from logging.handlers import BufferingHandler
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from pipeline.errors import explain
from pipeline.runtime.executor import Job, attempt
from pipeline.runtime.resources import resource_folder
from pipeline.runtime.shadowing import PACKAGES

MAX_WARNINGS = 1_000_000
MALLOC_THRESHOLDS = {-1: 2**26, -3: 2**25}  # for trimming and for mapping: what glibc reaches when left alone

_one_at_a_time = Lock()  # Dask gives a worker several threads, and the stages share models that are not safe for that

logger = logging.getLogger("pipeline")


class Answer(NamedTuple):
    outcome: Any
    warnings: list[str]

    def opened(self) -> Any:
        """The result or the exception, after the warnings have been given here, where the user is."""
        for warning in self.warnings:
            logger.warning("%s", warning)
        return self.outcome


def pack(job: Job) -> bytes:
    _Packer(parcel := BytesIO()).dump(job)
    return parcel.getvalue()


def call_parcel(parcel: bytes) -> Any:
    if (folder := str(Path.cwd())) not in sys.path:  # which has the user's own families, and which Dask leaves out
        sys.path.append(folder)
    return _Unpacker(BytesIO(parcel)).load()()


def run_parcel(parcel: bytes) -> Answer:
    """Call a job in its turn, and bring back all that it has to say."""
    with _one_at_a_time:
        _keep_freed_memory()
        logger.addHandler(heard := BufferingHandler(MAX_WARNINGS))
        try:
            outcome = attempt(lambda: call_parcel(parcel))
        finally:
            logger.removeHandler(heard)
    if isinstance(outcome, Exception) and not explain(outcome):  # a fault in code, whose traceback would be lost
        outcome.add_note(f"On the worker:\n{''.join(traceback.format_tb(outcome.__traceback__))}")
    return Answer(outcome, [record.getMessage() for record in heard.buffer])


@cache
def _keep_freed_memory() -> None:
    """Dask has glibc give back each freed array at once, which makes the stages take half as long again."""
    if platform.libc_ver()[0] == "glibc":
        for parameter, size in MALLOC_THRESHOLDS.items():
            ctypes.CDLL(None).mallopt(parameter, size)


def _roots() -> list[Path]:
    """The folders that each machine has its own of."""
    return [resource_folder(), *(Path(__file__).absolute().parents[2] / package for package in PACKAGES)]


class _Packer(pickle.Pickler):
    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.roots = _roots()

    def persistent_id(self, value: object) -> tuple[int | None, str] | None:
        if not isinstance(value, Path):
            return None
        path = value.absolute()
        root = next((number for number, root in enumerate(self.roots) if path.is_relative_to(root)), None)
        return root, (path if root is None else path.relative_to(self.roots[root])).as_posix()


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, place: tuple[int | None, str]) -> Path:
        root, path = place
        return Path(path) if root is None else _roots()[root] / path
