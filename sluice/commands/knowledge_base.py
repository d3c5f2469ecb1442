"""The command `entities kb`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pipeline.languages import LANGUAGES
from sluice import knowledge_base
from sluice.commands.options import Workers


def kb(
    sources: Annotated[list[Path], Argument(metavar="SOURCE...", help="Dumps and tables, or folders of them.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")],
    links: Annotated[str, Option(help="How links are written: title, wikidata or freebase.")] = "title",
    vectors: Annotated[bool, Option(help="Learn embeddings from the text, which takes most of the time.")] = True,
    workers: Workers = None,
) -> None:
    """Build a knowledge base from Wikipedia dumps, Wikidata dumps and tables."""
    built = knowledge_base.kb(**locals(), progress=True)
    for what, count in built["contents"].items():
        print(f"{count:12,}  {what}")
    for what, count in built["passed over"].items():
        print(f"{count:12,}  passed over: {what}")
    for language, facts in built["embeddings"].items():
        print(f"{LANGUAGES[language]} embeddings:", ", ".join(f"{value:,} {what}" for what, value in facts.items()))
    print(out)
