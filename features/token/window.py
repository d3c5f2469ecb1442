from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("lemma", "tag"))
def window(tokens: Tokens) -> Iterator[Feature]:
    """The lemma and tag of the trigger and of two words on each side."""
    for distance in range(-2, 3):
        word = tokens.shift(distance)
        yield feature(f"lemma[{distance}]", word.lemma)
        yield feature(f"tag[{distance}]", word.tag)
