from collections.abc import Iterator

from features import Feature, Pairs, binned, family, feature
from features.vectors import concept_cosine


@family(needs=("concept_vector",))
def concept_match(pairs: Pairs) -> Iterator[Feature]:
    """The triggers' similarity in Explicit Semantic Analysis."""
    similarity = concept_cosine(pairs.mention.head.concept_vector, pairs.antecedent.head.concept_vector)
    yield feature("concept_cosine", binned(similarity, 0, 0.02, 0.05, 0.1, 0.3, 0.9))
