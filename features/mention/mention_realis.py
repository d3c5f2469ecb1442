from collections.abc import Iterator

from features import Feature, Mentions, family, feature


@family()
def mention_realis(mentions: Mentions) -> Iterator[Feature]:
    """The realis, for the edge to the root of an antecedent tree."""
    yield feature("realis", mentions.realis)
