from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("lemma", "tag", "head", "relation"))
def governor(tokens: Tokens) -> Iterator[Feature]:
    """The word that the trigger depends on, and how."""
    head = tokens.at(tokens.head)
    yield feature("relation", tokens.relation)
    yield feature("head_lemma", head.lemma)
    yield feature("head_tag", head.tag)
    yield feature("relation+head_lemma", tokens.relation, head.lemma)
