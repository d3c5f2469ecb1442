from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("cluster",))
def brown_8(tokens: Tokens) -> Iterator[Feature]:
    """The first 8 bits of the trigger's Brown path."""
    yield feature("brown[8]", tokens.cluster.prefix(8), where=tokens.cluster != "")
