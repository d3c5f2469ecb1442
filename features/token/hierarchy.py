from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("lemma", "hypernyms"))
def hierarchy(tokens: Tokens) -> Iterator[Feature]:
    """The trigger's lemma, and the lemmas above it in WordNet's hierarchy."""
    yield feature("lemma[0]", tokens.lemma)
    yield feature("is_a", tokens.hypernyms.map(lambda synset: synset.rsplit(".", 2)[0]))
