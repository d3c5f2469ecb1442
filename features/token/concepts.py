from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("concepts",))
def concepts(tokens: Tokens) -> Iterator[Feature]:
    """The trigger's strongest concepts in Explicit Semantic Analysis."""
    yield feature("concept", tokens.concepts)
