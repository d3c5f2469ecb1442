from collections.abc import Iterator

from features import Feature, Tokens, binned, family, feature


@family(needs=("lemma", "tag", "head", "relation"))
def attachments(tokens: Tokens) -> Iterator[Feature]:
    """The trigger together with the words that it is attached to, and the word above its governor."""
    head, child = tokens.at(tokens.head), tokens.children
    yield feature("lemma+relation", tokens.lemma, tokens.relation)
    yield feature("lemma+head_lemma", tokens.lemma, head.lemma)
    yield feature("lemma+child_lemma", tokens.lemma, child.lemma)
    yield feature("grandparent", head.relation, head.at(head.head).lemma)
    yield feature("place+head_lemma", tokens.relation, binned(head.index - tokens.index, -2, -1, 1, 2), head.lemma)
    yield feature("head_object", tokens.relation, head.child("dobj", "nsubjpass").lemma)
