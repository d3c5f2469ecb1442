from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.shapes import shape_of, window_of


@family(needs=("word",))
def capitals(tokens: Tokens) -> Iterator[Feature]:
    """The capitals, digits and signs of the token and of two on each side."""
    shapes = window_of(tokens, "word", shape_of)
    for distance, shape in shapes.items():
        yield feature(f"shape[{distance}]", shape)
    for distance in (-2, -1, 0):
        yield feature(f"shapes[{distance}]", shapes[distance], shapes[distance + 1], shapes[distance + 2])
