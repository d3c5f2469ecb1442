from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("cluster",))
def brown_13(tokens: Tokens) -> Iterator[Feature]:
    """The first 13 bits of the trigger's Brown path."""
    yield feature("brown[13]", tokens.cluster.prefix(13), where=tokens.cluster != "")
