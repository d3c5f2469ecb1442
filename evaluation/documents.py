"""What one document adds to the scores of its corpus."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evaluation.coreference import Clusters, count_all
from evaluation.counts import Counts, add_up
from evaluation.nuggets import Nuggets, map_nuggets
from evaluation.overlap import Pair


class DocumentCounts(NamedTuple):
    """Documents are independent, so any selection of these can be scored without their mentions."""

    gold_types: Sequence[str]  # one for each mention
    system_types: Sequence[str]
    credit: dict[str, float]  # for each nugget row, the sum of Dice over its mapping
    type_credit: dict[str, float]  # the credit of the type row, by gold type
    coref: dict[str, Counts]

    def nugget(self, row: str) -> Counts:
        """Counts that divide to percentages."""
        credit = self.credit[row] * 100
        return Counts(credit, len(self.system_types), credit, len(self.gold_types))


def count_document(gold: Nuggets, system: Nuggets) -> DocumentCounts:
    mappings = map_nuggets(gold, system)
    credit = {row: add_up([dice for dice, _, _ in mapping]) for row, mapping in mappings.items()}
    type_credit = dict.fromkeys(gold.types, 0.0)
    for dice, g, _ in mappings["mention_type"]:
        type_credit[gold.types[g]] += dice
    same_mentions = [pair for pair in mappings["mention_type"] if pair[0] == 1]
    coref = count_all(*_partitions(gold, system, same_mentions))
    return DocumentCounts(gold.types, system.types, credit, type_credit, coref)


def _partitions(gold: Nuggets, system: Nuggets, same_mentions: Iterable[Pair]) -> tuple[Clusters, Clusters]:
    """Both sides' hoppers over one numbering: gold mentions first, then the system mentions that are not among them."""
    items = list(range(len(gold.spans), len(gold.spans) + len(system.spans)))
    for _, g, s in same_mentions:
        items[s] = g
    return _clusters(enumerate(gold.hoppers)), _clusters(sorted(zip(items, system.hoppers, strict=True)))


def _clusters(memberships: Iterable[tuple[int, str | None]]) -> Clusters:
    clusters: dict[int | str, list[int]] = {}
    for item, hopper in memberships:
        if hopper is None:
            clusters[item] = [item]
        else:
            clusters.setdefault(hopper, []).append(item)
    return list(clusters.values())
