"""Spans as the labels of a chain: 0 is outside, 2k + 1 begins a span of the kth kind, and 2k + 2 continues it."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

Span = TypeVar("Span", bound=Sequence[int])
"""The first token and the last, and perhaps more."""


def without_overlaps(spans: Iterable[Span]) -> list[Span]:
    """Labels cannot overlap, so of two spans that do, the longer is kept, or else the one that is given first."""
    taken, kept = set[int](), []
    for span in sorted(spans, key=lambda span: span[0] - span[1]):
        if taken.isdisjoint(tokens := range(span[0], span[1] + 1)):
            taken.update(tokens)
            kept.append(span)
    return kept


def labels_of(size: int, spans: Iterable[Sequence[int]]) -> np.ndarray:
    """From the first token, the last and the kind of each span."""
    labels = np.zeros(size, np.int32)
    for first, last, kind in spans:
        labels[first : last + 1] = 2 * kind + 2
        labels[first] -= 1
    return labels


def sharing_of(related: np.ndarray, by_place: float) -> np.ndarray:
    """How far two labels learn from each other: as far as their kinds are `related`, and by both beginning or not."""
    sharing = np.eye(2 * len(related) + 1)
    sharing[1:, 1:] += np.kron(related, np.ones((2, 2))) + by_place * np.kron(np.ones_like(related), np.eye(2))
    return sharing
