"""The geometry of charts, in percent of their plot area."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

MOST_STEPS = 6


class Axis(NamedTuple):
    ticks: Sequence[float]

    @classmethod
    def over(cls, values: Sequence[float]) -> "Axis":
        """Round ticks that enclose the values, and are whole where those are."""
        low, high = min(values, default=0), max(values, default=1)
        if low == high:
            low, high = low - 1, high + 1
        unit = 10 ** floor(log10((high - low) / MOST_STEPS))
        step = next(unit * size for size in (1, 2, 5, 10) if unit * size * MOST_STEPS >= high - low)
        if all(isinstance(value, int) for value in values):
            step = max(step, 1)
        return cls([round(step * number, 10) for number in range(floor(low / step), ceil(high / step) + 1)])

    def place(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)
