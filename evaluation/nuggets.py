"""Event nuggets, and the greedy mapping of a system's nuggets to the gold ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evaluation.editions import Edition
from evaluation.overlap import Pair, Pieces, overlapping_pairs

ROWS = ("plain", "mention_type", "realis_status", "mention_type+realis_status")
"""The official names for what must agree beside the span: nothing, the type, the realis, or both."""


class Nuggets(NamedTuple):
    """The mentions of one document by column, in file order, with labels as their `Edition` spells them."""

    spans: Sequence[Pieces] = ()
    types: Sequence[str] = ()
    realis: Sequence[str] = ()
    hoppers: Sequence[str | None] = ()  # None is a hopper of its own


def map_nuggets(gold: Nuggets, system: Nuggets, edition: Edition) -> dict[str, list[Pair]]:
    """A one-to-one mapping for each of the `ROWS`. It is greedy, as the official one is, and not always the best."""
    pairs = overlapping_pairs(gold.spans, system.spans, edition.overlap)
    same_type = _agreeing(pairs, gold.types, system.types, edition.wildcard)
    same_realis = _agreeing(pairs, gold.realis, system.realis, edition.wildcard)
    same_both = _agreeing(same_type, gold.realis, system.realis, edition.wildcard)
    return dict(zip(ROWS, map(_greedy, (pairs, same_type, same_realis, same_both)), strict=True))


def _agreeing(pairs: Iterable[Pair], gold: Sequence[str], system: Sequence[str], wildcard: str | None) -> list[Pair]:
    return [pair for pair in pairs if gold[pair[1]] in (system[pair[2]], wildcard)]


def _greedy(pairs: Iterable[Pair]) -> list[Pair]:
    """Accept each pair in turn, unless one of its mentions is taken."""
    accepted: dict[int, Pair] = {}
    taken = set()
    for pair in pairs:
        _, g, s = pair
        if g not in accepted and s not in taken:
            accepted[g] = pair
            taken.add(s)
    return list(accepted.values())
