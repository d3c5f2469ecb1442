from collections.abc import Iterator

from features import Feature, Pairs, binned, family, feature
from features.content import around
from features.semantics import chain_names
from features.similarity import shared
from features.vectors import concept_cosine


@family(needs=("concept_vector", "chain"))
def relatedness(pairs: Pairs) -> Iterator[Feature]:
    """The triggers' similarity in Explicit Semantic Analysis, and how many entities their sentences share."""
    similarity = concept_cosine(pairs.mention.head.concept_vector, pairs.antecedent.head.concept_vector)
    words = around(pairs.mention.everything.head)
    yield feature("concept_cosine", binned(similarity, 0, 0.02, 0.05, 0.1, 0.3, 0.9))
    yield feature("shared_entities", binned(shared(pairs, chain_names(words.only(words.chain > 0))), 0, 1, 2, 4))
