"""The verbs that validate slot fillers. Each imports what it needs when it is called."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from pipeline.runtime.collector import collector_paused
from sluice.locations import Location


def score(
    run: Location,
    *,
    queries: Location,
    assessments: Location,
    query_list: Location | None = None,
    match: str = "assessed",
) -> dict[str, Any]:
    """The Cold Start scores of a run, in percent: `micro` and `macro` over all hops, then each variant by hop.

    `query_list` is a file that names the queries to score, and the LDC query of each. With a `match` of "filler" or
    "caseless", a response whose provenance was not assessed takes the assessment of the same filler.
    """
    from pipeline.slots.formats.assessments import read_assessments
    from pipeline.slots.formats.queries import read_queries, read_query_list
    from pipeline.slots.formats.runs import read_run
    from pipeline.slots.scoring import Scorer

    with collector_paused():
        asked = read_queries(Path(queries))
        scored = read_query_list(Path(query_list), asked) if query_list else asked
        return Scorer(scored, read_assessments(Path(assessments), asked), match).score(read_run(Path(run), asked))
