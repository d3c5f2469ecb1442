"""The `paths` files of Brown clusters: a bit path, a word and its count on each line."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa

from pipeline.errors import FileError
from pipeline.lexicons.kinds import NOT_PATHS, PATHS_LINE
from pipeline.lexicons.streams import numbered_lines
from pipeline.lexicons.table import write_lexicon
from pipeline.lexicons.writing import write_compressed


def read_paths(source: Path) -> dict[str, str]:
    paths: dict[str, str] = {}
    for number, line in numbered_lines(source):
        if not (fields := PATHS_LINE.fullmatch(line)):
            raise FileError(source, NOT_PATHS, number)
        paths.setdefault(fields[2], fields[1])
    return paths


def write_paths(out: Path, rows: Iterable[tuple[str, str, int]]) -> None:
    """By path, and then by falling count. The suffix says whether to compress."""
    ordered = sorted(rows, key=lambda row: (row[0], -row[2], row[1]))
    write_compressed(out, "".join(f"{path}\t{word}\t{count}\n" for path, word, count in ordered))


def convert(out: Path, *, source: Path) -> None:
    paths = read_paths(source)
    write_lexicon(out, list(paths), pa.table({"cluster": list(paths.values())}))
