"""How words are written, and the runs of capitalised ones, which most names in Latin letters are."""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from features.columns import Column, Vocabulary
from features.tokens import NONE, Tokens

PLACES = Vocabulary(["inside", "first", "last", "only"])
_REPEATS = re.compile(r"(.)\1+")


@lru_cache(maxsize=2**16)
def shape_of(word: str) -> str:
    """As "Xx-d" for "Mig-29". Letters that have no case are "c"."""
    kinds = (
        "X" if c.isupper() else "x" if c.islower() else "d" if c.isnumeric() else "c" if c.isalpha() else c
        for c in word
    )
    return "XX" if (shape := _REPEATS.sub(r"\1", "".join(kinds))) == "X" and word[1:] else shape[:6]


def is_capitalised(tokens: Tokens) -> np.ndarray:
    return tokens.word.test(lambda word: word[:1].isupper())


def place_in(starts: np.ndarray, ends: np.ndarray) -> Column:
    """Where each token stands in its word, name or run."""
    return Column(starts + 2 * ends.astype(np.intp), PLACES)


def runs_of(tokens: Tokens, member: np.ndarray) -> tuple[Tokens, Tokens]:
    """For all the tokens, the first and last of the unbroken run of members that each is in, if it is in one."""
    starts = member & (tokens.starts_sentence | ~np.roll(member, 1))
    ends = member & np.roll(starts | ~member, -1)
    run = np.where(member, np.cumsum(starts) - 1, NONE)
    first, last = (tokens.at(np.append(np.flatnonzero(edge), NONE)[run]) for edge in (starts, ends))
    return first, last


def kin_of(tokens: Tokens) -> np.ndarray:
    """For all the tokens, a number that those of one document share if they are one word but for letter case."""
    hashes = tokens.word.map(str.lower).hashes + tokens.document.astype(np.uint64)
    return np.unique(hashes, return_inverse=True)[1]


def commonest(kin: np.ndarray, values: np.ndarray, among: np.ndarray) -> np.ndarray:
    """For each token, the row of the first with the commonest value among its kin where `among` holds, or NONE."""
    rows = np.flatnonzero(among)
    _, firsts, counts = np.unique(kin[rows] << 32 | values[rows], return_index=True, return_counts=True)
    ranked, found = rows[firsts[np.lexsort((-firsts, counts))]], np.full(kin.max(initial=0) + 1, NONE)
    found[kin[ranked]] = ranked
    return found[kin]


def window_of(tokens: Tokens, column: str, function: Callable[[str], str] = str, reach: int = 2) -> dict[int, Column]:
    """A function of a column, for the tokens at each distance. It is called once for all of them."""
    whole = tokens.table[column].map(function)
    return {distance: whole.take(tokens.shift(distance).index) for distance in range(-reach, reach + 1)}
