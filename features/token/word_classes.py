from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("supersense", "synsets", "head", "relation"))
def word_classes(tokens: Tokens) -> Iterator[Feature]:
    """WordNet's classes of the trigger, its governor and its object."""
    yield feature("supersense", tokens.supersense)
    yield feature("synset", tokens.synsets)
    yield feature("head_supersense", tokens.relation, tokens.at(tokens.head).supersense)
    yield feature("object_supersense", tokens.supersense, tokens.child("dobj", "nsubjpass").supersense)
