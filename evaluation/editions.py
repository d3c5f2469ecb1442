"""What differs between the editions of the official scorer."""

import re
import string
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from evaluation.overlap import dice, dice_from_ratios

NOT_ANNOTATED = "notannotated"
_SPELLING_2015 = str.maketrans(string.ascii_uppercase, string.ascii_lowercase, string.whitespace + string.punctuation)


class Edition(NamedTuple):
    spelling: Callable[[str | None], str]  # labels are compared in this form
    overlap: Callable[[float, int, int], float]
    wildcard: str | None  # the gold label that matches any other
    invisible_words: frozenset[str]  # tokens that are no part of any span

    def sees(self, word: str) -> bool:
        return word.strip().lower() not in self.invisible_words


@lru_cache(maxsize=4096)
def canonical(label: str | None) -> str:
    """A label's ASCII letters and digits in lower case, so that Life_Be-Born and life.beborn are one type."""
    return NOT_ANNOTATED if label is None else re.sub("[^A-Za-z0-9]", "", label).lower()


@lru_cache(maxsize=4096)
def _canonical_2015(label: str | None) -> str:
    """Like `canonical`, but characters outside ASCII stay."""
    return NOT_ANNOTATED if label is None else label.translate(_SPELLING_2015)


LATEST = Edition(canonical, dice, NOT_ANNOTATED, frozenset())
"""EvmEval 1.8, which scores as the 1.7.3 of TAC 2016 does."""

TAC_2015 = Edition(
    _canonical_2015,
    dice_from_ratios,
    wildcard=None,
    invisible_words=frozenset(
        {"the", "a", "an", "you", "he", "she", "we", "my", "your", "her", "our", "who", "where", "when"}
    ),
)
"""EvmEval 1.7.0. Its list also has "I", which never matches a token in lower case."""

EDITIONS = {2015: TAC_2015, 2016: LATEST, 2017: LATEST}
