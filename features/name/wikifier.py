from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.shapes import window_of


@family(needs=("wiki_type", "wiki_second"))
def wikifier(tokens: Tokens) -> Iterator[Feature]:
    """The types of the two entries that the token most likely names, and its neighbours' (Tsai et al. 2016)."""
    for column in ("wiki_type", "wiki_second"):
        for distance, value in window_of(tokens, column, reach=1).items():
            yield feature(f"{column}[{distance}]", value, where=value != "")
