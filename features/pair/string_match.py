from collections.abc import Iterator

import numpy as np

from features import Feature, Pairs, family, feature, unordered
from features.similarity import shared


@family(needs=("word", "tag"))
def string_match(pairs: Pairs) -> Iterator[Feature]:
    """Whether the two nuggets have the same words, and their tags."""
    words = pairs.mention.everything.words.word.map(str.lower)
    common = shared(pairs, words)
    sizes = [shared(Pairs(each, each), words) for each in (pairs.mention, pairs.antecedent)]
    yield feature("same_string", (common == np.maximum(*sizes)) & (common > 0))
    yield feature("tags", *unordered(pairs.mention.head.tag, pairs.antecedent.head.tag))
