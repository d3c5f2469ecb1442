"""Moves along the role layer."""

import numpy as np

from features.columns import Column
from features.tokens import NONE, Tokens

SLOTS = {"subject": ("ARG0",), "object": ("ARG1", "ARG2"), "place": ("ARGM-LOC",), "time": ("ARGM-TMP",)}
"""The PropBank roles that stand for an event's arguments, as in Peng, Song and Roth 2016."""


def argument(tokens: Tokens, slot: str) -> Tokens:
    """The head of each predicate's first argument in this slot. Needs `arguments` and `argument_roles`."""
    own = Tokens(tokens.table, tokens.index)
    heads, found = own.follow("arguments"), np.full(len(tokens), NONE)
    for role in reversed(SLOTS[slot]):
        chosen = heads.only(own.argument_roles == role)
        rows, first = np.unique(chosen.rows, return_index=True)
        found[rows] = chosen.index[first]
    return tokens.at(found)


def chain_names(tokens: Tokens) -> Column:
    """The entity chain of each token as a string, which is the same within a document. Needs `chain`."""
    numbers, codes = np.unique(tokens.chain, return_inverse=True)
    return Column.of([str(number) for number in numbers]).take(codes, tokens.owner)
