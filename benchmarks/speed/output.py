"""Results go to standard output as they come, and to any file of JSON Lines."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from evaluation.tables import format_table


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[object]]
    widths: Sequence[int] = ()  # with these, each row is printed as soon as it is measured


@dataclass
class Output:
    file: Path | None

    def show(self, group: str, table: Table) -> None:
        rows = (self._recorded(group, table, row) for row in table.rows)
        if not table.widths:
            print(format_table(table.title, table.header, rows), end="\n\n", flush=True)
            return
        first, *others = zip(table.header, table.widths, strict=True)
        header = [first[0].ljust(first[1]), *(name.rjust(width) for name, width in others)]
        print(format_table(table.title, header, []), flush=True)
        for row in rows:
            print(format_table("", header, [row]).splitlines()[-1], flush=True)
        print()

    def _recorded(self, group: str, table: Table, row: Sequence[object]) -> Sequence[object]:
        if self.file:
            record = {"group": group, "table": table.title, **dict(zip(table.header, row, strict=True))}
            with self.file.open("a", encoding="utf-8") as file:
                print(json.dumps(record), file=file)
        return row
