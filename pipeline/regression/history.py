"""The history of the nights: JSON Lines, with a row for each suite of each night."""

import json
import logging
import platform
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypedDict

from pipeline.corpus.safe_json import conforms
from pipeline.regression.verdict import Verdict, printable
from pipeline.runtime.files import write_text

FORMAT = 1
LEAST_SLOWING = 2.0  # seconds; less is noise

logger = logging.getLogger(__name__)


class Row(TypedDict):
    """The fields that are read back."""

    date: str
    commit: str | None
    machine: str
    suite: str
    status: str
    seconds: float
    failures: list[str]
    scores: dict[str, dict[str, float]]
    times: dict[str, float]


def read_history(path: Path) -> list[Row]:
    """The rows of this format. Any others stay in the file."""
    rows = []
    for line in (lines := list(filter(str.strip, _lines(path)))):
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            if (row := json.loads(line))["format"] == FORMAT and conforms(row, Row):
                rows.append(row)
    if unread := len(lines) - len(rows):
        logger.warning("%s: passed over %d of its rows, which are damaged or of another format.", path, unread)
    return rows


def append_night(path: Path, verdicts: Sequence[Verdict]) -> None:
    """The file is replaced whole, so a kill leaves no half row. The caller holds the lock."""
    night = {
        "format": FORMAT,
        "date": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "commit": _commit(),
        "machine": platform.node(),
    }
    rows = (
        night
        | {"suite": printable(verdict.suite), "status": verdict.status, "seconds": round(verdict.seconds, 2)}
        | {"failures": [printable(check.name) for check in verdict.failures], "digests": verdict.digests}
        | {"scores": verdict.outcome.scores if verdict.outcome else {}, "times": verdict.times}
        for verdict in verdicts
    )
    write_text(path, "".join(f"{line}\n" for line in (*_lines(path), *map(json.dumps, rows))))


def slower_stages(verdict: Verdict, history: Sequence[Row], factor: float) -> Iterator[str]:
    """Times hold only for a machine, so they are compared with its last accepted night, or else its first."""
    nights = [row for row in history if (row["suite"], row["machine"]) == (verdict.suite, platform.node())]
    accepted = [row for row in nights if row["status"] == "accepted"]
    earlier: Mapping[str, float] = {
        stage: seconds for row in (*reversed(nights), *accepted[-1:]) for stage, seconds in row["times"].items()
    }
    for stage, seconds in verdict.times.items():
        if stage in earlier and seconds > max(factor * earlier[stage], earlier[stage] + LEAST_SLOWING):
            yield f"{stage} took {seconds:.1f} s, against {earlier[stage]:.1f} s"


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8", "replace").splitlines() if path.exists() else []


def _commit() -> str | None:
    """Of the checkout that the nightly runs in, with "-dirty" if it has been edited."""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    with suppress(OSError):
        return subprocess.run(command, capture_output=True, text=True).stdout.strip() or None
    return None
