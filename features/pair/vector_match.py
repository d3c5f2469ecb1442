from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.vectors import cosine


@family(needs=("vector",))
def vector_match(pairs: Pairs) -> Iterator[Feature]:
    """The cosine of the triggers' word vectors, as a feature for each tenth that it passes."""
    similarity = cosine(pairs.mention.head.vector, pairs.antecedent.head.vector)
    for tenth in range(1, 10):
        yield feature(f"cosine>0.{tenth}", where=similarity > tenth / 10)
