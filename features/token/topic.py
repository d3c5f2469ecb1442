from collections.abc import Iterator

import numpy as np

from features import Feature, Tokens, family, feature
from features.content import is_content

KEYWORDS = 6


@family(needs=("lemma", "tag"))
def topic(tokens: Tokens) -> Iterator[Feature]:
    """The commonest nouns and verbs of the document, which tell the types of a vague trigger apart."""
    content = tokens.everything.only(is_content(tokens.everything))
    words = content.document.astype(np.uint64) << np.uint64(40) | content.lemma.hashes >> np.uint64(24)
    _, first, counts = np.unique(words, return_index=True, return_counts=True)
    ranked = content.index[first[np.lexsort((first, -counts, content.document[first]))]]
    document = tokens.table.document[ranked]
    starts, stops = (np.searchsorted(document, tokens.document, side) for side in ("left", "right"))
    places = tokens.between(starts, np.minimum(stops, starts + KEYWORDS))
    yield feature("topic", places.at(ranked[places.index]).lemma)
