"""Aligned plain-text tables."""

from collections.abc import Iterable, Sequence
from math import isnan


def format_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A title over a ruled table, with no final line break.

    Floats get two decimals, and None or NaN a dash. The first column is set left and the others right.
    """
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = ["  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip() for first, *rest in cells]
    return "\n".join([title, *lines] if title else lines)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "-" if isnan(value) else f"{value:.2f}"
    return "-" if value is None else str(value)
