"""The lines of a Cold Start file, which is UTF-8 and has no header."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from pipeline.corpus.findings import report_repair
from pipeline.errors import FileError, SluiceError
from pipeline.runtime.files import read_bytes

Row = TypeVar("Row")


def raw_lines(path: Path) -> list[bytes]:
    """Each line with its own ending. A lone carriage return ends one only in a file with no line feed."""
    content = read_bytes(path)
    return BytesIO(content).readlines() if b"\n" in content else content.splitlines(keepends=True)


def text_lines(path: Path) -> Iterator[str]:
    for number, line in enumerate(raw_lines(path), 1):
        try:
            text = line.decode().removeprefix("\ufeff")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            raise FileError(path, "is not UTF-8 text, as every Cold Start file is. Save it as UTF-8.", number)
        yield text.replace("\r", "").rstrip("\n")


def parse_rows(path: Path, parse: Callable[[list[str], int], Row]) -> list[Row]:
    """What `parse` makes of the raw cells and number of each line that is no comment. Its errors gain the line."""
    rows = []
    for number, line in enumerate(text_lines(path), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                rows.append(parse(line.rstrip().split("\t"), number))
            except SluiceError as error:
                raise FileError(path, str(error), number) from None
    return rows


def report_lines(path: Path, lines: Sequence[int], change: str) -> None:
    """One warning for all the lines that share a fault."""
    if lines:
        more = (
            f" So do {len(lines) - 1:,} later lines." if lines[2:] else f" So does line {lines[-1]}." * len(lines[1:])
        )
        report_repair(path, change + more, lines[0])
