from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("synsets",))
def synsets(tokens: Tokens) -> Iterator[Feature]:
    """The trigger's WordNet synsets."""
    yield feature("synset", tokens.synsets)
