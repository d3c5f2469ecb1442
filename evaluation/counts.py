"""Precision, recall and F1, and the counts that they are divided from."""

from collections.abc import Iterable
from functools import reduce
from operator import add
from typing import NamedTuple


class Score(NamedTuple):
    p: float
    r: float
    f1: float


class Counts(NamedTuple):
    """The numerators and denominators of precision and recall. A corpus adds them up, and divides once."""

    p_num: float = 0
    p_den: float = 0
    r_num: float = 0
    r_den: float = 0

    def score(self, undefined: float = 0.0) -> Score:
        """The ratios, with `undefined` for each one whose denominator is zero."""
        p = self.p_num / self.p_den if self.p_den else undefined
        r = self.r_num / self.r_den if self.r_den else undefined
        return Score(p, r, 2 * p * r / (p + r) if p + r else undefined)


def add_up(values: Iterable[float]) -> float:
    """Add from left to right. From Python 3.12 on, `sum` compensates for rounding, which moves last digits."""
    return reduce(add, values, 0)


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(add_up, zip(*counts, strict=True)))
