from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.relations import Relation

LEVELS = {"NNP": "name", "NNPS": "name", "PRP": "pronoun", "PRP$": "pronoun", "NN": "nominal", "NNS": "nominal"}


@family(needs=("entity", "tag"))
def claim_types(pairs: Pairs) -> Iterator[Feature]:
    """Each argument's entity type and its level (name, nominal or pronoun), alone and joined."""
    heads = {role: each.head for role, each in Relation(pairs).arguments.items()}
    types = {role: head.entity for role, head in heads.items()}
    levels = {role: head.tag.map(lambda tag: LEVELS.get(tag, "other")) for role, head in heads.items()}
    for role in heads:
        yield feature(f"{role}:type", types[role])
        yield feature(f"{role}:type+level", types[role], levels[role])
    yield feature("types", *types.values())
    yield feature("levels", *levels.values())
    yield feature("types+levels", *types.values(), *levels.values())
