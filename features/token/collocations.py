from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("word", "lemma", "tag"))
def collocations(tokens: Tokens) -> Iterator[Feature]:
    """Neighbouring words and tags together, which show where a phrase begins and ends."""
    far_left, left, right, far_right = (tokens.shift(distance) for distance in (-2, -1, 1, 2))
    yield feature("lemma+tag", tokens.lemma, tokens.tag)
    yield feature("left+lemma", left.lemma, tokens.lemma)
    yield feature("lemma+right", tokens.lemma, right.lemma)
    yield feature("two_left", far_left.lemma, left.lemma)
    yield feature("two_right", right.lemma, far_right.lemma)
    yield feature("left_tag+lemma", left.tag, tokens.lemma)
    yield feature("lemma+right_tag", tokens.lemma, right.tag)
    yield feature("tag+right", tokens.tag, right.lemma)
    yield feature("left+tag", left.lemma, tokens.tag)
    yield feature("tags", left.tag, tokens.tag, right.tag)
