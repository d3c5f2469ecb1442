from collections.abc import Iterator

from features import Feature, Pairs, family
from features.conjunctions import NEEDS, conjunctions
from features.semantics import SLOTS, argument


@family(needs=(*NEEDS, "arguments", "argument_roles"))
def argument_pairs(pairs: Pairs) -> Iterator[Feature]:
    """Conjunctions of the features of the two events' subjects, objects, places and times."""
    for slot in SLOTS:
        yield from conjunctions(slot, argument(pairs.mention.head, slot), argument(pairs.antecedent.head, slot))
