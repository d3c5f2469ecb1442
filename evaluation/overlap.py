"""Which gold and system spans overlap, and by how much."""

from collections.abc import Callable, Sequence
from itertools import chain
from math import inf

Pieces = Sequence[tuple[int, int]]
"""One mention's span: intervals that are not empty, each a begin and an exclusive end."""

Pair = tuple[float, int, int]
"""The Dice coefficient of two mentions, the gold one's position and the system one's position."""


def dice(shared: float, gold: int, system: int) -> float:
    """2 |G ∩ S| / (|G| + |S|)."""
    return 2 * shared / (gold + system)


def dice_from_ratios(shared: float, gold: int, system: int) -> float:
    """`dice` as the 2015 scorer computes it, which rounds differently."""
    p, r = shared / system, shared / gold
    return 2 * p * r / (p + r)


def overlapping_pairs(
    gold: Sequence[Pieces], system: Sequence[Pieces], overlap: Callable[[float, int, int], float] = dice
) -> list[Pair]:
    """Every pair that overlaps, best first, then by system and by gold position.

    A position in two pieces of one span counts twice in its length and once in the intersection. One sweep from left
    to right finds the pairs, so the time grows with their number and not with the length of the spans.
    """
    intervals: list[tuple[float, float, int]] = []
    lengths = []
    for mention, pieces in enumerate(chain(gold, system)):
        if len(pieces) == 1:
            ((begin, end),) = pieces
            lengths.append(end - begin)
            intervals.append((begin, end, mention))
        else:
            lengths.append(sum(end - begin for begin, end in pieces))
            intervals += [(begin, end, mention) for begin, end in _disjoint(pieces)]

    first_system = len(gold)
    ranked = sorted(
        (-overlap(shared, lengths[g], lengths[s]), s, g) for (g, s), shared in _sweep(intervals, first_system).items()
    )
    return [(-negated_dice, g, s - first_system) for negated_dice, s, g in ranked]


def _sweep(intervals: list[tuple[float, float, int]], first_system: int) -> dict[tuple[int, int], float]:
    """How many positions each gold mention shares with each system mention."""
    ordered = [*sorted(intervals), (inf, inf, -1)]
    shared: dict[tuple[int, int], float] = {}
    for following, (_, end, one) in enumerate(ordered[:-1], 1):
        while ordered[following][0] < end:
            other_begin, other_end, other = ordered[following]
            following += 1
            if (one < first_system) != (other < first_system):
                pair = (one, other) if one < other else (other, one)
                shared[pair] = shared.get(pair, 0) + (end if end < other_end else other_end) - other_begin
    return shared


def _disjoint(pieces: Pieces) -> Pieces:
    """The same positions, each covered once."""
    merged: list[tuple[int, int]] = []
    for begin, end in sorted(pieces):
        if merged and begin <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((begin, end))
    return merged
