from collections.abc import Iterator
from operator import itemgetter

from features import Feature, Tokens, family, feature


@family(needs=("lemma", "tag"))
def affixes(tokens: Tokens) -> Iterator[Feature]:
    """The trigger's word class with the ends of its lemma, which show what a derived word is made from."""
    word_class = tokens.tag.prefix(2)
    yield feature("word_class", word_class)
    yield feature("root", tokens.lemma.prefix(4))
    for length in (2, 3, 4, 5):
        yield feature(f"suffix{length}", word_class, tokens.lemma.map(itemgetter(slice(-length, None))))
    for distance in (-1, 1):
        yield feature(f"word_classes[{distance}]", word_class, tokens.shift(distance).tag.prefix(2))
