from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("word",))
def trigger_word(tokens: Tokens) -> Iterator[Feature]:
    """The trigger as it is written, and a bias that every token has."""
    yield feature("word", tokens.word.map(str.lower))
    yield feature("bias", where=tokens.exists)
