from collections.abc import Iterator
from operator import itemgetter

from features import Feature, Tokens, family, feature


@family(needs=("word",))
def word_ends(tokens: Tokens) -> Iterator[Feature]:
    """The word's first and last letters."""
    for length in (3, 4):
        yield feature(f"begins{length}", tokens.word.prefix(length))
    for length in (1, 2, 3, 4):
        yield feature(f"ends{length}", tokens.word.map(itemgetter(slice(-length, None))))
