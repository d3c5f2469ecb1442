"""Paths as the verbs take them."""

from os import PathLike
from pathlib import Path

from pipeline.errors import FileError

Location = str | PathLike[str]


def optional_path(location: Location | None) -> Path | None:
    return None if location is None else Path(location)


def refuse_overwriting(out: Path, *inputs: Location | None) -> None:
    if out.exists() and any(source and Path(source).exists() and out.samefile(source) for source in inputs):
        raise FileError(out, "is an input too, and would be lost. Name another --out.")
