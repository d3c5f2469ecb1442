"""The features of two tokens joined, as the Illinois event-pair model takes them."""

from collections.abc import Iterator

import numpy as np

from features.columns import unordered
from features.declaration import Feature, feature
from features.tokens import Tokens

NEEDS = ("lemma", "tag", "relation", "entity", "roleset", "supersense", "cluster")


def conjunctions(name: str, first: Tokens, second: Tokens) -> Iterator[Feature]:
    """Each column's two values, and whether they are equal."""
    both = first.exists & second.exists
    yield feature(f"{name}:present", first.exists.astype(np.int8) + second.exists)
    for column in NEEDS:
        ours, theirs = getattr(first, column), getattr(second, column)
        yield feature(f"{name}:{column}", *unordered(ours, theirs), where=both)
        yield feature(f"{name}:same_{column}", where=both & (ours == theirs) & (ours != ""))
