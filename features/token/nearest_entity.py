from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("entity",))
def nearest_entity(tokens: Tokens) -> Iterator[Feature]:
    """The type of the closest name in the sentence."""
    yield feature("nearest_entity", tokens.nearest(tokens.everything.entity != "").entity)
