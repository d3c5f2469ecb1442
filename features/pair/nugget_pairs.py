from collections.abc import Iterator

from features import Feature, Pairs, family
from features.conjunctions import NEEDS, conjunctions


@family(needs=NEEDS)
def nugget_pairs(pairs: Pairs) -> Iterator[Feature]:
    """Conjunctions of the two triggers' features."""
    yield from conjunctions("trigger", pairs.mention.head, pairs.antecedent.head)
