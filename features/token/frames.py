from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("frame", "frame_arguments", "frame_roles", "lemma"))
def frames(tokens: Tokens) -> Iterator[Feature]:
    """The FrameNet frame, and the lemma that fills each of its roles."""
    yield feature("frame", tokens.frame, where=tokens.frame != "")
    yield feature("frame_role+lemma", tokens.frame_roles, tokens.follow("frame_arguments").lemma)
