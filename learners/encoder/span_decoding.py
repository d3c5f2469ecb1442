"""From the probabilities of all spans to the ones to write: those that gain most under a score that credits overlap."""

from collections.abc import Container

import numpy as np
import torch
from torch import Tensor

from learners.encoder.span_data import Spans

FLOOR = 0.02  # the least gain of a candidate


def expected_overlap(probabilities: Tensor) -> Tensor:
    """For each first word, length and label, the expected Dice overlap in words with a true span of that label."""
    longest = probabilities.shape[1]
    own, other, shift = torch.meshgrid(
        *[torch.arange(1, longest + 1)] * 2, torch.arange(1 - longest, longest), indexing="ij"
    )
    common = (torch.minimum(own, shift + other) - shift.clamp(min=0)).clamp(min=0)
    dice = (2 * common / (own + other)).to(probabilities)
    return torch.conv1d(probabilities.permute(2, 1, 0), dice, padding=longest - 1).permute(2, 1, 0)


def best_spans(probabilities: Tensor, together: Container[tuple[int, int]] = ()) -> tuple[Spans, np.ndarray]:
    """Spans that do not overlap, best first by the mean of exact and overlap credit, with each one's expected overlap.

    A span takes a further label only if the two, the lower first, are among those that go `together`.
    """
    gains, exact = expected_overlap(probabilities).cpu().numpy(), probabilities.cpu().numpy()
    first, more, label = places = np.nonzero((gains > FLOOR) & (exact > FLOOR / 4))
    last, order = first + more, np.argsort(-(gains[places] + exact[places]), kind="stable")
    taken, labels, kept = np.zeros(len(exact), bool), dict[tuple[int, int], list[int]](), []
    for at, a, b, own in zip(
        *(each.tolist() for each in (order, first[order], last[order], label[order])), strict=True
    ):
        others = labels.get((a, b))
        if all((min(own, k), max(own, k)) in together for k in others) if others else not taken[a : b + 1].any():
            taken[a : b + 1] = True
            labels.setdefault((a, b), []).append(own)
            kept.append(at)
    kept.sort()
    return Spans(first[kept], last[kept], label[kept]), gains[places][kept]


def best_overlaps(spans: Spans, gold: Spans) -> tuple[np.ndarray, np.ndarray]:
    """For each span, the gold one of its label that it overlaps most, and their Dice overlap, which may be 0."""
    partner, overlap = np.zeros(len(spans.first), np.intp), np.zeros(len(spans.first))
    low = np.searchsorted(np.maximum.accumulate(gold.last), spans.first)
    high = np.searchsorted(gold.first, spans.last, side="right")
    for step in range(int((high - low).max(initial=0))):
        rows = np.minimum(low + step, len(gold.first) - 1)
        other = gold.take(rows)
        common = np.minimum(spans.last, other.last) - np.maximum(spans.first, other.first) + 1
        dice = 2 * common.clip(0) / (spans.last - spans.first + other.last - other.first + 2)
        better = (dice > overlap) & (spans.label == other.label)
        partner[better], overlap[better] = rows[better], dice[better]
    return partner, overlap
