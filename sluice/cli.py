"""The command line: a thin layer over the API. Results go to standard output, and all else to standard error."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from pipeline.errors import explain
from sluice import api

app = typer.Typer(
    help="Events from documents, scored as TAC KBP does.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Encoding = Annotated[str, Option(help="The encoding of the text files.")]
Workers = Annotated[int | None, Option(help="How many processes to use.  [default: all cores]")]
CacheFolder = Annotated[Path | None, Option(help="Keep each stage's output, text included, in this folder.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


@app.command()
def train(
    corpus: Annotated[Path, Argument(help="A folder of labelled documents.")],
    model: Annotated[Path, Option(help="The folder to store the model in.")],
    system: Annotated[str, Option(help="The system to train.")] = "linear",
    dev: Annotated[Path | None, Option(help="Another labelled corpus, to set the nugget threshold on.")] = None,
    seed: Annotated[int, Option(help="Decides the order of training.")] = 0,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
    cache: CacheFolder = None,
) -> None:
    """Train a model on a labelled corpus."""
    print(
        api.train(
            corpus,
            model=model,
            system=system,
            dev=dev,
            seed=seed,
            encoding=encoding,
            workers=workers,
            cache=cache,
            progress=True,
        )
    )


@app.command()
def extract(
    source: Annotated[Path, Argument(metavar="INPUT", help="A file or folder of text or LDC sources.")],
    out: Annotated[Path, Option(help="The file to write: .tbf.")],
    model: Annotated[Path, Option(help="A folder that `sluice train` or a Luigi run made.")],
    nuggets: Annotated[Path | None, Option(help="Keep this TBF file's nuggets, and decide only the hoppers.")] = None,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
    cache: CacheFolder = None,
) -> None:
    """Find the events in documents."""
    documents = api.extract(
        source, model=model, out=out, nuggets=nuggets, encoding=encoding, workers=workers, cache=cache, progress=True
    )
    print(f"{out}: {sum(len(document.mentions) for document in documents)} nuggets in {len(documents)} documents")


@app.command()
def score(
    gold: Annotated[Path, Argument(help="The gold TBF file.")],
    system: Annotated[Path, Argument(help="The system's TBF file.")],
    as_json: AsJson = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Score nuggets and hoppers against the gold."""
    scores = api.score(gold, system, encoding=encoding)
    for warning in scores.warnings:
        print(warning, file=sys.stderr)
    print(json.dumps(scores.to_json(), indent=1) if as_json else scores)


def main() -> None:
    try:
        app()
    except Exception as error:
        if message := explain(error):
            sys.exit(message)
        raise
