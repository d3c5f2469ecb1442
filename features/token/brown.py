from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("cluster",))
def brown(tokens: Tokens) -> Iterator[Feature]:
    """The trigger's Brown cluster: the first 13, 16 and 20 bits of its path, and the whole."""
    path = tokens.cluster
    for bits in (13, 16, 20, None):
        yield feature(f"brown[{bits or 'all'}]", path.prefix(bits), where=path != "")
