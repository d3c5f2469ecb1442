"""The commands under `entities`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from pipeline.languages import LANGUAGES
from sluice import entities
from sluice.commands.options import AsJson, CacheFolder, Encoder, Encoding, Workers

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
    encoder: Encoder = None,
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


@app.command()
def score(
    gold: Annotated[Path, Argument(help="The gold TAC table.")],
    system: Annotated[Path, Argument(help="The system's TAC table.")],
    as_json: AsJson = False,
    by: Annotated[list[str] | None, Option(help="Score apart by language, genre, kind or type, or by several.")] = None,
    exclude: Annotated[Path | None, Option(metavar="FILE", help="Regions to leave out, such as quotes.")] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Score entity mentions, links and clusters against the gold."""
    from evaluation.entities import format_entity_scores

    by = [aspect for aspect in by or () if aspect.strip(", ")]
    scores = entities.score(gold, system, by=by, exclude=exclude, encoding=encoding)
    if as_json:
        print(json.dumps(scores, indent=1))
    else:
        groups = scores if by else {"Entities": scores}
        print("\n\n".join(format_entity_scores(each, title) for title, each in groups.items()))


@app.command()
def kb(
    sources: Annotated[list[Path], Argument(metavar="SOURCE...", help="Dumps and tables, or folders of them.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")],
    links: Annotated[str, Option(help="How links are written: title, wikidata or freebase.")] = "title",
    vectors: Annotated[bool, Option(help="Learn embeddings from the text, which takes most of the time.")] = True,
    workers: Workers = None,
) -> None:
    """Build a knowledge base from Wikipedia dumps, Wikidata dumps and tables."""
    built = entities.kb(**locals(), progress=True)
    for what, count in built["contents"].items():
        print(f"{count:12,}  {what}")
    for what, count in built["passed over"].items():
        print(f"{count:12,}  passed over: {what}")
    for language, facts in built["embeddings"].items():
        print(f"{LANGUAGES[language]} embeddings:", ", ".join(f"{value:,} {what}" for what, value in facts.items()))
    print(out)
