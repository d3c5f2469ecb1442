from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.relations import Relation


@family(needs=("word",))
def claim_words(pairs: Pairs) -> Iterator[Feature]:
    """The words of the arguments, their heads, the words between them, and two on each outer side."""
    claims = Relation(pairs)
    heads = {role: each.head.word.map(str.lower) for role, each in claims.arguments.items()}
    for role, argument in claims.arguments.items():
        yield feature(f"{role}:word", argument.words.word.map(str.lower))
        yield feature(f"{role}:head", heads[role])
    yield feature("heads", *heads.values())
    yield feature("between", claims.between.word.map(str.lower))
    first, last = (each.word.map(str.lower) for each in (pairs.antecedent.last.shift(1), pairs.mention.first.shift(-1)))
    yield feature("sole_between", first, where=claims.gap == 1)
    yield feature("first_between", first, where=claims.gap > 1)
    yield feature("last_between", last, where=claims.gap > 1)
    for distance in (1, 2):
        yield feature(f"before[{distance}]", pairs.antecedent.first.shift(-distance).word.map(str.lower))
        yield feature(f"after[{distance}]", pairs.mention.last.shift(distance).word.map(str.lower))
