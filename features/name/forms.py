from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.shapes import window_of


@family(needs=("word",))
def forms(tokens: Tokens) -> Iterator[Feature]:
    """The token and two on each side, alone and in pairs."""
    yield feature("form", tokens.word)
    words = window_of(tokens, "word", str.lower)
    for distance, word in words.items():
        yield feature(f"form[{distance}]", word)
        if distance + 1 in words:
            yield feature(f"forms[{distance}]", word, words[distance + 1])
