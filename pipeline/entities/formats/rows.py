"""The lines of a table that has no header, as people save one."""

import re
from pathlib import Path

from pipeline.corpus.findings import report_repair
from pipeline.corpus.tbf import numbered_lines
from pipeline.runtime.files import read_text

MAX_HEADING_LINES = 3


def rows_of(path: Path, encoding: str, data: re.Pattern[str]) -> list[tuple[int, str]]:
    """The numbered lines that are not blank. A title or header above the first with `data` is passed over aloud."""
    rows = [row for row in numbered_lines(read_text(path, encoding)) if row[1].strip()]
    first = next((at for at, (_, line) in enumerate(rows[: MAX_HEADING_LINES + 1]) if data.search(line)), 0)
    if any(re.search(r"\d\s*$", line) and "\t" in line.strip() for _, line in rows[:first]):
        return rows  # one that ends in a number is a damaged row, for the reader to refuse
    for number, _ in rows[:first]:
        report_repair(path, "passed over this line as a heading.", number)
    return rows[first:]
