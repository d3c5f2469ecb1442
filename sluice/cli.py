"""The command line."""

import atexit
import gc
import sys

import typer

from pipeline.errors import explain
from sluice.commands import cache, corpora, entities, events, scoring, slots

COLLECT_AFTER = 100_000  # new objects; at Python's 700, those of the libraries are searched for cycles many times over

app = typer.Typer(
    help="Events from documents, scored as TAC KBP does.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for command in (events.train, events.extract, scoring.score, scoring.compare, corpora.convert, corpora.check):
    app.command()(command)
app.add_typer(entities.app, name="entities")
app.add_typer(slots.app, name="slots")
app.command()(cache.cache)
app.command()(cache.resources)


def main() -> None:
    gc.set_threshold(COLLECT_AFTER)
    atexit.register(gc.freeze)  # spares a last search of them on the way out
    try:
        app()
    except Exception as error:
        if message := explain(error):
            sys.exit(message)
        raise
