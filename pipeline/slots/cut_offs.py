"""The paper's caution: a classifier is dropped if it had few examples, or if too many of its rejections were wrong."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from evaluation.validation import keeping
from features import Column


class Record(NamedTuple):
    """How one classifier did on claims that it had not learned from."""

    examples: int
    precision: float  # of its rejections, in percent; 0 if there were none


def records(counts: Mapping[str, int], units: Column, accepted: np.ndarray, correct: np.ndarray) -> dict[str, Record]:
    rejected = {unit: correct[(units == unit) & ~accepted] for unit in sorted(counts)}
    return {unit: Record(counts[unit], 100 * int((~own).sum()) / max(len(own), 1)) for unit, own in rejected.items()}


def passing(found: Mapping[str, Record], examples: int, precision: float) -> list[str]:
    return [unit for unit, record in found.items() if record.examples >= examples and record.precision >= precision]


def sweep(
    cut_offs: Sequence[Sequence[Any]],
    found: Mapping[str, Record],
    units: Column,
    accepted: np.ndarray,
    correct: np.ndarray,
) -> list[list[Any]]:
    """Each pair of cut-offs, with how many classifiers pass it and the F1 of the decision to keep.

    The best pair comes first, and of equals the one that was listed first.
    """
    rows = []
    for pair in cut_offs:
        used = passing(found, *pair)
        rows.append([*pair, len(used), keeping((accepted | ~units.isin(used)).tolist(), correct.tolist()).f1])
    return sorted(rows, key=lambda row: -row[-1])
