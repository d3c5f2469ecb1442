from collections.abc import Iterator

from features import Feature, Pairs, family, feature, unordered


@family(needs=("cluster", "frame"))
def meaning_match(pairs: Pairs) -> Iterator[Feature]:
    """Whether the triggers share a Brown cluster or a frame, and the two frames."""
    mention, antecedent = pairs.mention.head, pairs.antecedent.head
    yield feature("same_cluster", where=(mention.cluster == antecedent.cluster) & (mention.cluster != ""))
    yield feature("same_frame", where=(mention.frame == antecedent.frame) & (mention.frame != ""))
    yield feature("frames", *unordered(mention.frame, antecedent.frame))
