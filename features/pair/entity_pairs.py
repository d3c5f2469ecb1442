from collections.abc import Iterator

from features import Feature, Pairs, Tokens, family
from features.conjunctions import NEEDS, conjunctions


@family(needs=(*NEEDS, "chain"))
def entity_pairs(pairs: Pairs) -> Iterator[Feature]:
    """Conjunctions of the features of the entity mentions just before the two triggers, and just after them."""
    mention, antecedent = pairs.mention.head, pairs.antecedent.head
    is_entity = mention.everything.chain > 0
    for move in (Tokens.before, Tokens.after):
        yield from conjunctions(f"entity_{move.__name__}", move(mention, is_entity), move(antecedent, is_entity))
