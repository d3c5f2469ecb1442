"""The measures of TAC's entity discovery and linking, as neleval 3.1.1 computes them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from evaluation.counts import Counts
from evaluation.matching import best_matching
from evaluation.tables import format_table

EntityScores = dict[str, dict[str, float]]
"""The `p`, `r` and `f1` of each measure, in percent."""


class Label(NamedTuple):
    """What one side says of a span."""

    type: Hashable  # which includes whether it is a name or a nominal
    entry: str | None  # in the knowledge base; None is NIL
    cluster: Hashable


Labels = Mapping[tuple[str, int, int], Label]
"""By document, begin and end."""


class Measure(NamedTuple):
    """What two mentions must agree in besides their span, and whether only those with or without an entry count."""

    typed: bool = False
    by_entry: bool = False
    only_linked: bool | None = None


SET_MEASURES = {
    "strong_mention_match": Measure(),
    "strong_typed_mention_match": Measure(typed=True),
    "strong_all_match": Measure(by_entry=True),
    "strong_typed_all_match": Measure(typed=True, by_entry=True),
    "strong_linked_mention_match": Measure(only_linked=True),
    "strong_link_match": Measure(by_entry=True, only_linked=True),
    "strong_typed_link_match": Measure(typed=True, by_entry=True, only_linked=True),
    "strong_nil_match": Measure(only_linked=False),
    "strong_typed_nil_match": Measure(typed=True, only_linked=False),
}
CEAF_MEASURES = {
    "mention_ceaf": Measure(),
    "typed_mention_ceaf": Measure(typed=True),
    "mention_ceaf_plus": Measure(by_entry=True),
    "typed_mention_ceaf_plus": Measure(typed=True, by_entry=True),
}
MEASURES = (*SET_MEASURES, "entity_match", *CEAF_MEASURES)


def count_entities(gold: Labels, system: Labels) -> dict[str, Counts]:
    """Each measure's counts over all documents. Precision divides by the system's mentions, and recall by gold's."""
    pairs = [(label, system[span]) for span, label in gold.items() if span in system]
    agreements = Counter(
        (ours.type == theirs.type, ours.entry == theirs.entry, ours.entry is not None, theirs.entry is not None)
        for ours, theirs in pairs
    )
    in_gold, in_system = (Counter(label.entry is not None for label in side.values()) for side in (gold, system))
    counts = {}
    for name, (typed, by_entry, only_linked) in SET_MEASURES.items():
        kept = {True, False} if only_linked is None else {only_linked}
        right = sum(
            number
            for (same_type, same_entry, *linked), number in agreements.items()
            if same_type >= typed and same_entry >= by_entry and kept.issuperset(linked)
        )
        counts[name] = Counts(right, sum(in_system[each] for each in kept), right, sum(in_gold[each] for each in kept))
    wanted, found = _entries(gold), _entries(system)
    counts["entity_match"] = Counts(right := len(wanted & found), len(found), right, len(wanted))
    for name, (typed, by_entry, _) in CEAF_MEASURES.items():
        right = most_shared(
            (ours.cluster, theirs.cluster)
            for ours, theirs in pairs
            if (not typed or ours.type == theirs.type) and (not by_entry or ours.entry == theirs.entry)
        )
        counts[name] = Counts(right, len(system), right, len(gold))
    return counts


def most_shared(clusters: Iterable[tuple[Hashable, Hashable]]) -> int:
    """CEAF's similarity (Luo 2005): the most mentions that a one-to-one pairing of clusters keeps together.

    `clusters` has the gold and the system cluster of each mention that both sides have. The matching is exact, and
    works within one connected component at a time.
    """
    rows: dict[Hashable, int] = {}
    columns: dict[Hashable, int] = {}
    shared: dict[int, dict[int, int]] = {}
    for (ours, theirs), number in Counter(clusters).most_common():  # heavy pairs first, since few are moved later
        shared.setdefault(rows.setdefault(ours, len(rows)), {})[columns.setdefault(theirs, len(columns))] = number
    return sum(shared[row][column] for row, column in best_matching(shared).items())


def in_percent(counts: Mapping[str, Counts]) -> EntityScores:
    """A ratio whose denominator is zero is zero."""
    return {name: {part: 100 * x for part, x in each.score()._asdict().items()} for name, each in counts.items()}


def format_entity_scores(scores: EntityScores, title: str = "Entities") -> str:
    rows: Sequence[Sequence[object]] = [[name, each["p"], each["r"], each["f1"]] for name, each in scores.items()]
    return format_table(title, ["Measure", "P", "R", "F1"], rows)


def _entries(labels: Labels) -> set[tuple[str, str]]:
    return {(span[0], label.entry) for span, label in labels.items() if label.entry is not None}
