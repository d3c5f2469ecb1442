from collections.abc import Iterator

from features import Feature, Pairs, binned, family, feature


@family()
def discourse(pairs: Pairs) -> Iterator[Feature]:
    """The distance in sentences and in mentions, and whether the two are the headline and the lead."""
    mention, antecedent = pairs.mention.head.sentence_in_document, pairs.antecedent.head.sentence_in_document
    yield feature("sentence_distance", binned(mention - antecedent, 0, 1, 3, 5))
    yield feature("mentions_between", binned(pairs.mention.position - pairs.antecedent.position - 1, 0, 1, 3, 5))
    yield feature("headline+lead", where=(antecedent == 0) & (mention == 1))
