"""The marks of the document view: gold and predicted ones paired, with the errors of each pair."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from evaluation.editions import canonical
from evaluation.overlap import Pieces, overlapping_pairs


class Mark(NamedTuple):
    spans: Pieces  # in code points
    type: str
    status: str | None = None  # a second label, such as realis
    group: str | None = None  # shared by coreferent marks of a document
    confidence: float | None = None
    facts: Sequence[tuple[str, str]] = ()  # further names and values, shown when it is chosen


class Reason(NamedTuple):
    """The features that weighed most in one decision. A positive weight is for the label, and a negative against."""

    title: str
    features: Sequence[tuple[str, float]]


class Match(NamedTuple):
    """A gold and a predicted mark that overlap, or either alone."""

    gold: Mark | None
    system: Mark | None
    errors: Sequence[str]  # of missed, spurious, span, type, status and link
    reasons: list[Reason]


def match_marks(gold: Sequence[Mark], system: Sequence[Mark]) -> list[Match]:
    """Pair the marks one to one, greedily by overlap as the scorer does, those of the same type first."""
    overlaps = overlapping_pairs([mark.spans for mark in gold], [mark.spans for mark in system])
    overlaps.sort(key=lambda pair: canonical(gold[pair[1]].type) != canonical(system[pair[2]].type))
    partners: dict[int, int] = {}
    unpaired = dict(enumerate(system))
    for _, g, s in overlaps:
        if g not in partners and s in unpaired:
            partners[g] = s
            del unpaired[s]
    pairs = [(gold[g], system[s]) for g, s in partners.items()]
    return [
        *(
            Match(*pair, _errors(*pair, mislinked), [])
            for pair, mislinked in zip(pairs, _mislinked(pairs), strict=True)
        ),
        *(Match(mark, None, ["missed"], []) for g, mark in enumerate(gold) if g not in partners),
        *(Match(None, mark, ["spurious"], []) for mark in unpaired.values()),
    ]


def without_gold(system: Iterable[Mark]) -> list[Match]:
    return [Match(None, mark, [], []) for mark in system]


def confusion(matches: Iterable[Match]) -> tuple[list[str], list[list[object]]]:
    """The header and rows of a table that counts gold types, in rows, against predicted ones."""
    counts = Counter((match.gold and match.gold.type, match.system and match.system.type) for match in matches)
    types = sorted({name for pair in counts for name in pair if name})
    rows = [[gold or "(spurious)", *(counts[gold, found] for found in (*types, None))] for gold in (*types, None)]
    return ["Gold", *types, "(missed)"], rows


def pack_marks(matches: Mapping[str, Sequence[Match]], *, has_gold: bool) -> str:
    """Each document's matches as the page reads them, to be stored once and embedded often."""
    packed = {"hasGold": has_gold, "documents": list(matches.items())}
    return json.dumps(packed, separators=(",", ":"), check_circular=False)


def _errors(gold: Mark, system: Mark, mislinked: bool) -> list[str]:
    wrong = {
        "span": gold.spans != system.spans,
        "type": canonical(gold.type) != canonical(system.type),
        "status": gold.status is not None and canonical(gold.status) != canonical(system.status),
        "link": mislinked,
    }
    return [kind for kind, is_wrong in wrong.items() if is_wrong]


def _mislinked(pairs: Sequence[tuple[Mark, Mark]]) -> list[bool]:
    """Whether each pair has other companions in gold than in the system. Unpaired marks are errors already."""
    companions: dict[object, set[int]] = defaultdict(set)
    keys = [(("gold", gold.group or at), ("system", system.group or at)) for at, (gold, system) in enumerate(pairs)]
    for at, (in_gold, in_system) in enumerate(keys):
        companions[in_gold].add(at)
        companions[in_system].add(at)
    return [companions[in_gold] != companions[in_system] for in_gold, in_system in keys]
