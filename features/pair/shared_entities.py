from collections.abc import Iterator

from features import Feature, Pairs, binned, family, feature
from features.content import around
from features.semantics import chain_names
from features.similarity import shared


@family(needs=("chain",))
def shared_entities(pairs: Pairs) -> Iterator[Feature]:
    """How many entities the two mentions' sentences share."""
    words = around(pairs.mention.everything.head)
    yield feature("shared_entities", binned(shared(pairs, chain_names(words.only(words.chain > 0))), 0, 1, 2, 4))
