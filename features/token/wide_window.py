from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("word", "tag"))
def wide_window(tokens: Tokens) -> Iterator[Feature]:
    """The word and tag of the trigger and of five words on each side."""
    words = tokens.everything.word.map(str.lower)
    for distance in range(-5, 6):
        other = tokens.shift(distance)
        yield feature(f"word[{distance}]", words.take(other.index[other.exists], other.rows[other.exists]))
        yield feature(f"tag[{distance}]", other.tag)
