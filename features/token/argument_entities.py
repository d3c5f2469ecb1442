from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("arguments", "argument_roles", "entity"))
def argument_entities(tokens: Tokens) -> Iterator[Feature]:
    """The entity type of each semantic argument."""
    yield feature("role+entity", tokens.argument_roles, tokens.follow("arguments").entity)
