from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("frame_roles",))
def frame_roles(tokens: Tokens) -> Iterator[Feature]:
    """The names of the frame's roles that are filled, such as Assailant."""
    yield feature("frame_role", tokens.frame_roles)
