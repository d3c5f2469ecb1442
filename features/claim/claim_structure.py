from collections.abc import Iterator

from features import Feature, Pairs, binned, family, feature
from features.relations import Relation


@family(needs=("starts_entity",))
def claim_structure(pairs: Pairs) -> Iterator[Feature]:
    """Which argument comes first, how many words and names part them, and whether one lies within the other."""
    claims = Relation(pairs)
    order, names = claims.subject_first, claims.count(claims.between, claims.between.starts_entity)
    yield feature("subject_first", order)
    yield feature("words_between", order, binned(claims.gap, 0, 1, 2, 3, 5, 8, 12, 20))
    yield feature("names_between", order, binned(names, 0, 1, 2, 4))
    yield feature("nested", order, where=claims.gap < 0)
    yield feature("two_sentences", where=pairs.antecedent.head.sentence != pairs.mention.head.sentence)
