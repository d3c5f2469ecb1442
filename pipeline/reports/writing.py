"""The `report.html` of any run."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from evaluation.html.content import Badge, Marking, Section, Table, Wording
from pipeline.runtime.cache import Cache
from pipeline.runtime.digests import digest
from pipeline.runtime.files import write_text
from pipeline.runtime.stage import Stage, in_order

REPORT = "report.html"


def run_folder(task: str, stages: Sequence[Stage], cache: Cache) -> Path:
    """It lies beside the cache, and is named after the stages that make its results."""
    return cache.folder.parent / f"{task}-{digest([stage.digest for stage in stages])[:8]}"


def write_report(
    folder: Path,
    sections: Sequence[Section],
    markings: Sequence[Marking] = (),
    *,
    stages: Sequence[Stage],
    cache: Cache,
    started: float,
    wording: Wording | None = None,
) -> None:
    """Add the times of `stages` and of all that they need. Those that ended before `started` came from the cache."""
    from evaluation.html.page import render_page

    task, _, run = folder.name.rpartition("-")
    page = render_page(
        task, [*sections, _timings(stages, cache, started)], markings, subtitle=run, wording=wording or Wording()
    )
    write_text(folder / REPORT, page)


def _timings(stages: Sequence[Stage], cache: Cache, started: float) -> Section:
    rows: list[list[object]] = []
    seconds: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for stage in in_order(*stages):
        if isinstance(stage, Stage) and cache.has(stage):
            record = cache.record(stage)
            cached = record["finished"] < started
            seconds[stage.kind][cached].append(record["seconds"])
            rows.append([str(stage), record["seconds"], Badge("cache") if cached else Badge("built", "good")])
    totals = [[kind, len(new), sum(new, 0.0), len(old), sum(old, 0.0)] for kind, (new, old) in seconds.items()]
    note = "A stage from the cache shows the time that it took when it was built. Stages may run side by side."
    return Section(
        "Stages",
        [
            Table("By kind", ["Kind", "Built", "Seconds", "From the cache", "Seconds saved"], totals, note),
            Table("Each stage", ["Stage", "Seconds", "Source"], rows),
        ],
    )
