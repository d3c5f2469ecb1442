"""The rows of a CSV file as a spreadsheet saves it: with any usual separator, empty rows, or a title on top."""

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from pipeline.corpus.ontology import type_key
from pipeline.corpus.text_lines import MAX_LINE_CHARACTERS, bounded_lines
from pipeline.errors import FileError

SUFFIXES = (".csv", ".tsv")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
SEPARATORS = ",;\t|"
MAX_TITLE_LINES = 50
MAX_COLUMNS = 16_384  # as in Excel


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def refuse_workbook(path: Path) -> None:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        raise FileError(path, 'is a workbook, which Sluice does not read. Save it as "CSV UTF-8", and name that file.')


def find_header(lines: Iterable[str], required: Collection[str]) -> Header | None:
    """The first line that has these columns, in any letter case."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES), 1):
        readings = (
            Header(number, each, next(csv.reader([line.lstrip("\ufeff")], delimiter=each), [])) for each in SEPARATORS
        )
        if fitting := [header for header in readings if set(required) <= set(map(type_key, header.names))]:
            return max(fitting, key=lambda header: len(header.names))
    return None


def scan_rows(
    file: IO[str], path: Path, *, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, dict[str, str]] | FileError]:
    """Each row that is not empty, with its number in a spreadsheet, or its fault. Known columns are named as here."""
    if not (header := find_header(lines := bounded_lines(file, path), required)):
        wanted = ", ".join(f'"{name}"' for name in required)
        raise FileError(path, f"has no header row with {wanted}. Name the columns in a row above the data.")
    names, number = _column_names(header, [*required, *optional], path), header.line
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=header.separator, strict=True), header.line + 1):
            if any(map(str.strip, cells[len(names) :])):
                problem = f"has {len(cells)} cells, and the header has {len(names)}."
                advice = f"Name every column, and put quotes around a cell that holds {header.separator!r}."
                yield FileError(path, f"row {number} {problem} {advice}")
            elif any(map(str.strip, cells)):
                row = zip(names, header.names, cells + [""] * len(names), strict=False)
                yield number, {name: cell for name, title, cell in row if cell or title.strip()}
    except csv.Error as error:
        problem = f"row {number + 1} has a stray quotation mark: {error}."
        raise FileError(path, f"{problem} Mend it, since no later row can be read.") from None


def _column_names(header: Header, known: Collection[str], path: Path) -> list[str]:
    if len(header.names) > MAX_COLUMNS:
        raise FileError(path, f"has over {MAX_COLUMNS:,} columns. Remove those that you do not need.", header.line)
    names, taken = list[str](), set[str]()
    for number, title in enumerate(header.names, 1):
        name = type_key(title) if type_key(title) in known else title.strip()
        if name in known and name in taken:
            raise FileError(path, f'has two columns called "{name}". Rename one of them.', header.line)
        names.append(f"{name or 'column'}_{number}" if not name or name in taken else name)
        taken.add(names[-1])
    return names
