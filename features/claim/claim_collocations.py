from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.relations import Relation

RUNS = ((-1,), (1,), (-2, -1), (-1, 1), (1, 2))


@family(needs=("word",))
def claim_collocations(pairs: Pairs) -> Iterator[Feature]:
    """Runs of words within two of each argument's head."""
    for role, argument in Relation(pairs).arguments.items():
        for run in RUNS:
            words = (argument.head.shift(distance).word.map(str.lower) for distance in run)
            yield feature(f"{role}:around{list(run)}", *words)
