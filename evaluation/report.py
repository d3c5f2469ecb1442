"""Nugget and coreference scores as plain text."""

from collections.abc import Mapping
from typing import Any

from evaluation.nuggets import ROWS
from evaluation.tables import format_table

NUGGET_NAMES = dict(zip(ROWS, ("Span", "Type", "Realis", "Type and realis"), strict=True))
COREF_NAMES = {"bcub": "B-cubed", "ceafe": "CEAF-E", "muc": "MUC", "blanc": "BLANC"}


def format_scores(scores: Mapping[str, Any]) -> str:
    """The tables of nuggets and of hoppers, from scores in their JSON form."""
    nugget, coref = scores["nugget"], scores["coref"]
    nuggets = [[name, *_prf(nugget[row]["micro"]), *_prf(nugget[row]["macro"])] for row, name in NUGGET_NAMES.items()]
    hoppers = [
        *([name, *_prf(coref[metric])] for metric, name in COREF_NAMES.items()),
        ["Average", "", "", scores["coref_average"]],
        ["CEAF-M (not averaged)", *_prf(coref["ceafm"])],
    ]
    return "\n\n".join(
        [
            format_table("Nuggets", ["Match", "P", "R", "F1", "Macro P", "Macro R", "Macro F1"], nuggets),
            format_table("Hoppers", ["Metric", "P", "R", "F1"], hoppers),
        ]
    )


def _prf(score: Mapping[str, float | None]) -> list[float | None]:
    return [score["p"], score["r"], score["f1"]]
