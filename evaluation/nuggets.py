"""Event nuggets, and the greedy mapping of a system's nuggets to the gold ones."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from evaluation.overlap import Pair, Pieces, overlapping_pairs

NOT_ANNOTATED = "notannotated"
"""In gold, this label matches any other."""

ROWS = ("plain", "mention_type", "realis_status", "mention_type+realis_status")
"""The official names for what must agree beside the span: nothing, the type, the realis, or both."""


class Nuggets(NamedTuple):
    """The mentions of one document by column, in file order, with `canonical` labels."""

    spans: Sequence[Pieces] = ()
    types: Sequence[str] = ()
    realis: Sequence[str] = ()
    hoppers: Sequence[str | None] = ()  # None is a hopper of its own


@lru_cache(maxsize=4096)
def canonical(label: str | None) -> str:
    """A label's ASCII letters and digits in lower case, so that Life_Be-Born and life.beborn are one type."""
    return NOT_ANNOTATED if label is None else re.sub("[^A-Za-z0-9]", "", label).lower()


def map_nuggets(gold: Nuggets, system: Nuggets) -> dict[str, list[Pair]]:
    """A one-to-one mapping for each of the `ROWS`. It is greedy, as the official one is, and not always the best."""
    pairs = overlapping_pairs(gold.spans, system.spans)
    same_type = _agreeing(pairs, gold.types, system.types)
    same_realis = _agreeing(pairs, gold.realis, system.realis)
    same_both = _agreeing(same_type, gold.realis, system.realis)
    return dict(zip(ROWS, map(_greedy, (pairs, same_type, same_realis, same_both)), strict=True))


def _agreeing(pairs: Iterable[Pair], gold: Sequence[str], system: Sequence[str]) -> list[Pair]:
    return [pair for pair in pairs if gold[pair[1]] in (system[pair[2]], NOT_ANNOTATED)]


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
