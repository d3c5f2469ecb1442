from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.relations import Relation


@family(needs=("relation", "tag", "lemma", "supersense"))
def claim_parse(pairs: Pairs) -> Iterator[Feature]:
    """The dependency path between the arguments: its labels, and the tags and WordNet classes of its words."""
    claims = Relation(pairs)
    path = claims.path
    yield feature("path", claims.joined(path.steps))
    yield feature("path_tags", claims.joined(path.tokens.tag))
    yield feature("path_label", path.steps)
    yield feature("path_label+tag", path.steps, path.tokens.tag)
    yield feature("path_class", path.tokens.supersense, where=path.is_inner)
    for role, argument in claims.arguments.items():
        yield feature(f"{role}:governor", argument.head.relation, argument.head.at(argument.head.head).lemma)
