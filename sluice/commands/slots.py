"""The commands under `slots`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from sluice import slots
from sluice.commands.options import AsJson, CacheFolder, Encoder, Workers

Run = Annotated[Path, Argument(help="A Cold Start run of 2015 or 2016.")]
Queries = Annotated[Path, Option(metavar="FILE", help="The queries that the run answers.")]
Encoding = Annotated[str, Option(help="The encoding of the source documents.")]

app = Typer(help="Validate the slot fillers of Cold Start runs.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def train(
    corpus: Annotated[Path, Argument(help="A folder with queries.xml, assessments.tsv and source/.")],
    model: Annotated[Path, Option(help="The folder to store the model in.")],
    system: Annotated[str, Option(help="conservative, relaxed, linear or neural.")] = "linear",
    dev: Annotated[Path | None, Option(help="Another such corpus, to tune the rejections on.")] = None,
    encoder: Encoder = None,
    seed: Annotated[int, Option(help="Decides the folds and the order of training.")] = 0,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
    cache: CacheFolder = None,
) -> None:
    """Train a validator on assessed responses."""
    print(slots.train(**locals(), progress=True))


@app.command()
def filter(
    run: Run,
    queries: Queries,
    source: Annotated[Path, Option(metavar="DIR", help="The documents that the run cites.")],
    model: Annotated[Path, Option(help="A folder that `sluice slots train` or RunSFV made.")],
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the lines that are kept.")],
    decisions: Annotated[Path | None, Option(metavar="FILE", help="Also write 1 or -1 for each response.")] = None,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
    cache: CacheFolder = None,
) -> None:
    """Write a run without the responses that their provenance does not support."""
    print(f"{out}: {slots.filter(**locals(), progress=True).summary()}")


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
