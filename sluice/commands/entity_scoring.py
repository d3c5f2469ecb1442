"""The command `entities score`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sluice import entity_scoring
from sluice.commands.options import AsJson, Encoding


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
    scores = entity_scoring.score(gold, system, by=by, exclude=exclude, encoding=encoding)
    if as_json:
        print(json.dumps(scores, indent=1))
    else:
        groups = scores if by else {"Entities": scores}
        print("\n\n".join(format_entity_scores(each, title) for title, each in groups.items()))
