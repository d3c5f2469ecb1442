"""Texts of any length as overlapping windows of word pieces, and the pieces of each word."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np


class Text(NamedTuple):
    """A string with the character offsets of its words, or of whatever units a task labels."""

    string: str
    begins: np.ndarray
    ends: np.ndarray


class Window(NamedTuple):
    """The pieces from `start` to `stop` are read together, and those from `first` to `last` take their vectors here."""

    start: int
    first: int
    last: int
    stop: int


def windows(pieces: int, size: int, margin: int) -> list[Window]:
    """The fewest windows, of even length, in which each piece has `margin` others on both sides where the text has."""
    count = max(1, -(-(pieces - 2 * margin) // (size - 2 * margin)))
    inner = margin + np.arange(1, count) * (pieces - 2 * margin) // count
    bounds = [0, *inner.tolist(), pieces] if pieces else []
    return [Window(max(a - margin, 0), a, b, min(b + margin, pieces)) for a, b in pairwise(bounds)]


def pieces_of(text: Text, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first piece that each word overlaps, and the one after its last.

    A piece may serve several words, as in Chinese. A word that the tokenizer drops takes the piece beside it.
    """
    begins, ends = np.maximum.accumulate(offsets).T
    starts = np.minimum(np.searchsorted(ends, text.begins, side="right"), len(offsets) - 1)
    return starts, np.maximum(np.searchsorted(begins, text.ends), starts + 1)
