from collections.abc import Iterator
from operator import itemgetter

from features import Feature, Tokens, family, feature
from features.shapes import window_of


@family(needs=("cluster",))
def brown_window(tokens: Tokens) -> Iterator[Feature]:
    """The first 6, 10 and 20 bits of the Brown clusters of the token and its neighbours."""
    for bits in (6, 10, 20):
        for distance, path in window_of(tokens, "cluster", itemgetter(slice(bits)), reach=1).items():
            yield feature(f"cluster{bits}[{distance}]", path)
