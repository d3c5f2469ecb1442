"""The group `entities`, and its commands `train` and `extract`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from sluice import entities
from sluice.commands import entity_scoring, knowledge_base
from sluice.commands.options import CacheFolder, Encoding, Workers

Kb = Annotated[Path | None, Option(metavar="DIR", help="A knowledge base that `sluice entities kb` made.")]
SkipQuotes = Annotated[bool, Option("--skip-quotes", help="Leave out the quoted regions of forums.")]

app = Typer(help="Find, link and score names and nominals.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def train(
    corpus: Annotated[Path, Argument(help="Documents with a TAC table, Rich ERE, or CoNLL columns.")],
    model: Annotated[Path, Option(help="The folder to store the model in.")],
    system: Annotated[str, Option(help="illinois, linear or neural.")] = "linear",
    language: Annotated[str, Option(help="Of the corpus: en, es or zh.")] = "en",
    dev: Annotated[Path | None, Option(help="Another corpus, to set how readily mentions are found.")] = None,
    kb: Kb = None,
    encoder: Annotated[str | None, Option(help="For the neural system: a Hugging Face name, or a folder.")] = None,
    skip_quotes: SkipQuotes = False,
    seed: Annotated[int, Option(help="Decides the order of training.")] = 0,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
    cache: CacheFolder = None,
) -> None:
    """Train a model on a corpus of entities."""
    print(entities.train(**locals(), progress=True))


@app.command()
def extract(
    source: Annotated[Path, Argument(metavar="INPUT", help="A file or folder of text, LDC sources or JSON Lines.")],
    model: Annotated[Path, Option(help="A folder that `sluice entities train` or RunEDL made.")],
    out: Annotated[Path, Option(help="The file to write: .tab, .jsonl or .html.")],
    kb: Kb = None,
    mentions: Annotated[Path | None, Option(help="Keep this TAC table's spans and types, and only link them.")] = None,
    language: Annotated[str | None, Option(help="Of the input, which must be the model's.")] = None,
    skip_quotes: SkipQuotes = False,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
    cache: CacheFolder = None,
) -> None:
    """Find and link the names and nominals in documents."""
    print(f"{out}: {entities.extract(**locals(), progress=True).summary()}")


app.command()(entity_scoring.score)
app.command()(knowledge_base.kb)
