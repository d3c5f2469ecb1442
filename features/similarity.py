"""How alike two strings or two mentions are."""

from functools import lru_cache
from operator import add

import numpy as np
from scipy import sparse

from features.columns import Column
from features.mentions import Pairs


def dice(first: str, second: str) -> float:
    """The Dice coefficient of two strings' character bigrams."""
    ours, theirs = _bigrams(first), _bigrams(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


@lru_cache(maxsize=2**14)
def _bigrams(word: str) -> frozenset[str]:
    return frozenset(map(add, f" {word}", f"{word} "))


def shared(pairs: Pairs, of_mention: Column, of_antecedent: Column | None = None) -> np.ndarray:
    """How many distinct strings each pair has in common. The columns describe `pairs.mention.everything`."""
    columns = [of_mention, of_mention if of_antecedent is None else of_antecedent]
    distinct, codes = np.unique(np.concatenate([column.hashes for column in columns]), return_inverse=True)
    shape = (len(pairs.mention.everything), len(distinct))
    owners = (np.arange(len(column)) if column.owner is None else column.owner for column in columns)
    ours, theirs = (
        sparse.csr_array((np.ones(len(owner), bool), (owner, strings)), shape)
        for owner, strings in zip(owners, np.split(codes, [len(of_mention)]), strict=True)
    )
    return np.diff(ours[pairs.mention.index].multiply(theirs[pairs.antecedent.index]).indptr)
