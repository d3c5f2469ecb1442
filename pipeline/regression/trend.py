"""The history as a page: for each suite, a plot of each score and a table of the nights."""

from collections.abc import Sequence

from evaluation.html.content import Badge, Chart, Curve, Section, Table
from evaluation.html.page import render_page
from pipeline.regression.history import Row
from pipeline.regression.verdict import printable

NIGHTS = 365
LARGEST_SCORE = 1e9  # that is plotted, as NaN is not


def format_trend(history: Sequence[Row]) -> str:
    suites = dict.fromkeys(row["suite"] for row in history)
    sections = [_section(suite, [row for row in history if row["suite"] == suite]) for suite in suites]
    return render_page("Nightly regression", sections)


def _section(suite: str, rows: Sequence[Row]) -> Section:
    nights = list(enumerate(rows, 1))[-NIGHTS:]
    points: dict[str, dict[str, list[tuple[float, float]]]] = {}
    for number, row in nights:
        for run, scores in row["scores"].items():
            for score, value in scores.items():
                if abs(value) <= LARGEST_SCORE:
                    points.setdefault(printable(score), {}).setdefault(printable(run), []).append((number, value))
    charts = [
        Chart(score, "Night", "Score", [Curve(*curve) for curve in runs.items()]) for score, runs in points.items()
    ]
    header = ["Night", "Date", "Commit", "Status", "Failed checks", "Seconds"]
    return Section(suite, [*charts, Table("Nights", header, [_cells(*night) for night in reversed(nights)])])


def _cells(number: int, row: Row) -> list[object]:
    status = Badge(row["status"], "bad" if row["failures"] else "good")
    commit, dash, dirty = (row["commit"] or "").partition("-")
    date = row["date"][:16].replace("T", " ")
    return [number, date, commit[:8] + dash + dirty or None, status, len(row["failures"]), row["seconds"]]
