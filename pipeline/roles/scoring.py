"""Scores of the labeller against PropBank, end to end."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from pipeline.annotation.reading import read_tokens
from pipeline.roles.evidence import COLUMNS
from pipeline.roles.gold import GoldPredicate, gold_predicates
from pipeline.roles.labeller import Labeller, Labelling

FILE = "scores.json"


def score(out: Path, *, corpus: Path, layers: Mapping[str, Path], weights: Path) -> None:
    tokens = read_tokens(layers, COLUMNS)
    (out / FILE).write_text(json.dumps(scores(Labeller.load(weights).label(tokens), gold_predicates(corpus, tokens))))


def scores(found: Labelling, gold: list[GoldPredicate]) -> dict[str, float]:
    """In percent. Rolesets are scored on the predicates that were rightly found.

    An argument is right if its predicate's token and its role are, and its head lies in the gold span. A span is
    matched once, and the arguments of wrong and missed predicates all count as errors.
    """
    rolesets = dict(zip(found.predicates.tolist(), found.rolesets.to_list(), strict=True))
    heads = defaultdict(list)
    for owner, role, head in zip(found.owners.tolist(), found.roles.to_list(), found.heads.tolist(), strict=True):
        heads[owner, role].append(head)
    matched = {each.row: each for each in gold if each.row in rolesets}
    right = sum(
        any(head in span for head in heads[row, role]) for row, each in matched.items() for role, span in each.arguments
    )
    return {
        **_measures("predicates", len(matched), len(rolesets), len(gold)),
        "roleset accuracy": _percent(sum(rolesets[row] == each.roleset for row, each in matched.items()), len(matched)),
        **_measures("arguments", right, len(found.heads), sum(len(each.arguments) for each in gold)),
    }


def _measures(name: str, right: int, found: int, wanted: int) -> dict[str, float]:
    return {
        f"{name} precision": _percent(right, found),
        f"{name} recall": _percent(right, wanted),
        f"{name} F1": _percent(2 * right, found + wanted),
    }


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
