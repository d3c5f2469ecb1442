"""Nugget and coreference scores as plain text."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluation.counts import Counts
from evaluation.nuggets import ROWS
from evaluation.tables import format_table

NUGGET_NAMES = dict(zip(ROWS, ("Span", "Type", "Realis", "Type and realis"), strict=True))
EXACT_NAME = "Exact span and type"
COREF_NAMES = {"bcub": "B-cubed", "ceafe": "CEAF-E", "muc": "MUC", "blanc": "BLANC"}


def format_scores(scores: Mapping[str, Any]) -> str:
    """The tables of nuggets and of hoppers, from scores in their JSON form."""
    nugget = scores["nugget"]
    nuggets = [
        *([name, *_prf(nugget[row]["micro"]), *_prf(nugget[row]["macro"])] for row, name in NUGGET_NAMES.items()),
        [EXACT_NAME, *_prf(scores["exact"]), "", "", ""],
    ]
    tables = [format_table("Nuggets", ["Match", "P", "R", "F1", "Macro P", "Macro R", "Macro F1"], nuggets)]
    if coref := scores.get("coref"):
        hoppers = [
            *([name, *_prf(coref[metric])] for metric, name in COREF_NAMES.items()),
            ["Average", "", "", scores["coref_average"]],
            ["CEAF-M (not averaged)", *_prf(coref["ceafm"])],
        ]
        tables.append(format_table("Hoppers", ["Metric", "P", "R", "F1"], hoppers))
    return "\n\n".join(tables)


def format_documents(documents: Mapping[str, Any]) -> str:
    """Each document's nugget scores, from their JSON form."""
    header = ["Document", *(title for name in NUGGET_NAMES.values() for title in (f"{name} P", "R", "F1"))]
    rows = [[name, *(value for row in ROWS for value in _prf(scores[row]))] for name, scores in documents.items()]
    return format_table("Nuggets by document", header, rows)


def format_types(types: Mapping[str, Counts]) -> str:
    """Each gold type's scores, in percent like the other tables."""
    rows = [[name, *(100 * x for x in counts.score()), counts.r_den, counts.p_den] for name, counts in types.items()]
    return format_table("Nuggets by type", ["Type", "P", "R", "F1", "Gold", "System"], rows)


def listed(names: Sequence[str], noun: str, shown: int = 3) -> str:
    """As in "5 documents (a, b, c, ...)"."""
    return f"{counted(len(names), noun)} ({', '.join(names[:shown])}{', ...' if len(names) > shown else ''})"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _prf(score: Mapping[str, float | None]) -> list[float | None]:
    return [score["p"], score["r"], score["f1"]]
