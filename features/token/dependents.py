from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("lemma", "tag", "head", "relation"))
def dependents(tokens: Tokens) -> Iterator[Feature]:
    """The words that depend on the trigger, and how."""
    child = tokens.children
    yield feature("child_relation", child.relation)
    yield feature("child_lemma", child.lemma)
    yield feature("child_tag", child.tag)
    yield feature("child_relation+lemma", child.relation, child.lemma)
