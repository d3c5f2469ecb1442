"""The commands `score` and `compare`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pipeline.runtime.collector import collector_paused
from sluice import scoring
from sluice.commands.options import AsJson, Encoding

Gold = Annotated[Path, Argument(help="The gold TBF file.")]
Tokens = Annotated[Path | None, Option(metavar="DIR", help="Spans are token ids, with their tables in this folder.")]
Types = Annotated[Path | None, Option(metavar="FILE", help="Score only the types in this file, one a line.")]
Edition = Annotated[int, Option(metavar="YEAR", help="Whose scorer to follow: 2015, 2016 or 2017.")]
Align = Annotated[str, Option(help="What must agree for a mention to count in hoppers: span, type, realis or all.")]
Threshold = Annotated[float, Option(help="The least overlap for a mention to count in hoppers.")]
NuggetsOnly = Annotated[bool, Option("--nuggets-only", help="Neither read nor score the hoppers.")]


def score(
    gold: Gold,
    system: Annotated[Path, Argument(help="The system's TBF file.")],
    as_json: AsJson = False,
    tokens: Tokens = None,
    types: Types = None,
    edition: Edition = 2017,
    align: Align = "type",
    threshold: Threshold = 1.0,
    nuggets_only: NuggetsOnly = False,
    per_type: Annotated[bool, Option("--per-type", help="Add a table of the types.")] = False,
    per_document: Annotated[bool, Option("--per-document", help="Add a table of the documents.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Score nuggets and hoppers against the gold."""
    with collector_paused():
        scores = scoring.score(
            gold,
            system,
            tokens=tokens,
            types=types,
            edition=edition,
            align=align,
            threshold=threshold,
            hoppers=not nuggets_only,
            encoding=encoding,
        )
    _warn(scores.warnings)
    if as_json:
        print(json.dumps(scores.to_json(per_document=per_document), indent=1))
    else:
        print(scores.report(per_type=per_type, per_document=per_document))


def compare(
    gold: Gold,
    a: Annotated[Path, Argument(metavar="SYSTEM_A", help="The baseline's TBF file.")],
    b: Annotated[Path, Argument(metavar="SYSTEM_B", help="The other system's TBF file.")],
    as_json: AsJson = False,
    samples: Annotated[int, Option(help="How many times to draw the documents.")] = 10_000,
    seed: Annotated[int, Option(help="Decides the draws.")] = 0,
    tokens: Tokens = None,
    types: Types = None,
    edition: Edition = 2017,
    align: Align = "type",
    threshold: Threshold = 1.0,
    nuggets_only: NuggetsOnly = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Test whether two systems differ by more than chance."""
    with collector_paused():
        comparison = scoring.compare(
            gold,
            a,
            b,
            samples=samples,
            seed=seed,
            tokens=tokens,
            types=types,
            edition=edition,
            align=align,
            threshold=threshold,
            hoppers=not nuggets_only,
            encoding=encoding,
        )
    _warn(comparison.warnings)
    print(json.dumps(comparison.to_json(), indent=1) if as_json else comparison)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(warning, file=sys.stderr)
