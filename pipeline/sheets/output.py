"""What `extract` is asked to write."""

from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.writing import BY_SUFFIX
from pipeline.errors import FileError, SluiceError, unknown
from pipeline.sheets.columns import COLUMNS

FORMATS = {".csv": "csv", **BY_SUFFIX}
TABLES = ("csv", "jsonl", "parquet")


class Output(NamedTuple):
    path: Path
    format: str
    per: str | None  # what a row stands for, where that is not a document

    @property
    def has_details(self) -> bool:
        return self.format != "tbf"


def output_of(path: Path | None, per: str | None) -> Output | None:
    """Checked before any work is done."""
    if per is not None and (per := per.lower()) not in COLUMNS:
        raise unknown("kind of row", per, COLUMNS)
    if path and not (name := FORMATS.get(path.suffix.lower())):
        raise FileError(path, f"does not say which format to write. End the name in {' or '.join(FORMATS)}.")
    if per and not (path and name in TABLES):
        raise SluiceError(f"--per says what a row is, and needs an --out that ends in .{' or .'.join(TABLES)}.")
    if not (path and name):
        return None
    if path.is_dir():
        raise FileError(path, f"is a folder, and {name} is one file. Name a file.")
    return Output(path, name, per or ("nugget" if name == "csv" else None))
