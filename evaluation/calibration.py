"""How well confidences match the share of answers that are right."""

from collections.abc import Iterable

BINS = 10

Bin = tuple[int, float, int]
"""The answers in a range of confidence: how many, their summed confidence, and how many are right."""


def reliability(confidences: Iterable[float], right: Iterable[bool]) -> list[Bin]:
    """The bins of equal width from 0 to 1."""
    members: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for confidence, is_right in zip(confidences, right, strict=True):
        members[min(int(confidence * BINS), BINS - 1)].append((float(confidence), bool(is_right)))
    return [(len(each), sum(c for c, _ in each), sum(r for _, r in each)) for each in members]


def calibration_error(*parts: Iterable[Bin]) -> float | None:
    """The expected calibration error (Naeini et al. 2015) of one `reliability`, or of several pooled.

    It is the sum over the bins of |summed confidence - right answers|, over the number of answers. None if that is 0.
    """
    bins = [[sum(column) for column in zip(*same, strict=True)] for same in zip(*parts, strict=True)]
    answers = sum(count for count, _, _ in bins)
    return sum(abs(confidence - right) for _, confidence, right in bins) / answers if answers else None
