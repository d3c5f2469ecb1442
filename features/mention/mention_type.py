from collections.abc import Iterator

from features import Feature, Mentions, family, feature


@family()
def mention_type(mentions: Mentions) -> Iterator[Feature]:
    """The event type."""
    yield feature("type", mentions.type)
