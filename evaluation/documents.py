"""What one document adds to the scores of its corpus."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from evaluation.coreference import Clusters, count_all
from evaluation.counts import Counts, add_up
from evaluation.editions import LATEST, Edition
from evaluation.nuggets import Nuggets, map_nuggets
from evaluation.overlap import Pair


class Rules(NamedTuple):
    """How to score. The defaults are TAC's."""

    edition: Edition = LATEST
    alignment: str = "mention_type"  # the nugget row whose mapping says which mentions are the same in coreference
    threshold: float = 1.0  # the least overlap of such mentions
    hoppers: bool = True  # whether coreference is scored at all


OFFICIAL = Rules()


class DocumentCounts(NamedTuple):
    """Documents are independent, so any selection of these can be scored without their mentions."""

    gold_types: Sequence[str]  # one for each mention
    system_types: Sequence[str]
    credit: dict[str, float]  # for each nugget row, the sum of Dice over its mapping
    type_credit: dict[str, float]  # the credit of the type row, by gold type
    exact_matches: int  # pairs with identical span and type
    coref: dict[str, Counts]  # empty where hoppers are not scored

    def nugget(self, row: str) -> Counts:
        """Counts that divide to percentages."""
        credit = self.credit[row] * 100
        return Counts(credit, len(self.system_types), credit, len(self.gold_types))

    def exact(self) -> Counts:
        """Counts that divide to percentages."""
        return Counts(self.exact_matches * 100, len(self.system_types), self.exact_matches * 100, len(self.gold_types))


def count_document(gold: Nuggets, system: Nuggets, rules: Rules) -> DocumentCounts:
    mappings = map_nuggets(gold, system, rules.edition)
    credit = {row: add_up([dice for dice, _, _ in mapping]) for row, mapping in mappings.items()}
    type_credit = dict.fromkeys(gold.types, 0.0)
    for dice, g, _ in mappings["mention_type"]:
        type_credit[gold.types[g]] += dice
    exact_matches = [dice for dice, _, _ in mappings["mention_type"]].count(1)
    same_mentions = [pair for pair in mappings[rules.alignment] if pair[0] >= rules.threshold]
    coref = count_all(*_partitions(gold, system, same_mentions)) if rules.hoppers else {}
    return DocumentCounts(gold.types, system.types, credit, type_credit, exact_matches, coref)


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
