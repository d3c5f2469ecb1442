"""The commands under `slots`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from sluice import slots
from sluice.commands.options import AsJson

Run = Annotated[Path, Argument(help="A Cold Start run of 2015 or 2016.")]
Queries = Annotated[Path, Option(metavar="FILE", help="The queries that the run answers.")]

app = Typer(help="Validate the slot fillers of Cold Start runs.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def score(
    run: Run,
    queries: Queries,
    assessments: Annotated[Path, Option(metavar="FILE", help="The judged responses.")],
    as_json: AsJson = False,
    query_list: Annotated[Path | None, Option(metavar="FILE", help="The queries to score, with their LDC ids.")] = None,
    match: Annotated[
        str, Option(help="How a response finds its assessment: assessed, filler or caseless.")
    ] = "assessed",
) -> None:
    """Score a run as the Cold Start scorer does."""
    from evaluation.slots import format_slot_scores

    scores = slots.score(run, queries=queries, assessments=assessments, query_list=query_list, match=match)
    print(json.dumps(scores, indent=1) if as_json else format_slot_scores(scores))
