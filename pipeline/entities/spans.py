"""Mentions as rows of first token, last token and label, and back."""

from collections.abc import Mapping, Sequence

import numpy as np

from features import Tokens
from pipeline.annotation.spans import covering
from pipeline.entities.mention import Named

Label = tuple[str, str]
"""A type and a kind."""
NESTED_SHARE = 0.02  # of a corpus's spans that must lie within another for a system to find such ones
CUTS = np.arange(2, 14) / 20


def bounds_of(tokens: Tokens, mentions: Sequence[Named]) -> tuple[np.ndarray, np.ndarray]:
    """The first token of each mention, and the one after its last. A mention in markup has none between the two."""
    return covering(tokens, *([each[field] for each in mentions] for field in range(3)))  # type: ignore[arg-type]


def spans_of(tokens: Tokens, mentions: Sequence[Named], labels: Sequence[Label]) -> np.ndarray:
    """In text order, of the mentions that cover a token. A label that is not listed is -1."""
    starts, stops = bounds_of(tokens, mentions)
    numbers = {label: number for number, label in enumerate(labels)}
    own = np.array([numbers.get((each.type, each.kind), -1) for each in mentions], np.intp)
    return np.unique(np.column_stack([starts, stops - 1, own])[stops > starts], axis=0)


def labels_of(mentions: Sequence[Named]) -> list[Label]:
    return sorted({(each.type, each.kind) for each in mentions})


def mentions_of(
    tokens: Tokens, texts: Mapping[str, str], spans: np.ndarray, labels: Sequence[Label], confidences: np.ndarray
) -> list[Named]:
    first, last, label = spans.T
    columns = tokens.begin[first], tokens.end[last], label, confidences.astype(float).round(3).clip(0.001, 1)
    rows = zip(tokens.at(first).doc_id.to_list(), *(column.tolist() for column in columns), strict=True)
    return [Named(doc_id, a, b, texts[doc_id][a:b], *labels[int(own)], "", sure) for doc_id, a, b, own, sure in rows]


def are_outermost(spans: np.ndarray) -> np.ndarray:
    """Which spans are left if, of two that overlap, the longer is kept."""
    taken, kept = set[int](), np.zeros(len(spans), bool)
    order = np.argsort(spans[:, 0] - spans[:, 1], kind="stable")
    for at, (first, last, _) in zip(order.tolist(), spans[order].tolist(), strict=True):
        if taken.isdisjoint(range(first, last + 1)):
            taken.update(range(first, last + 1))
            kept[at] = True
    return kept


def are_nested(spans: np.ndarray) -> bool:
    return bool((~are_outermost(spans)).sum() > NESTED_SHARE * len(spans))


def longest_of(spans: np.ndarray, share: float, most: int) -> int:
    """The length that this share of the spans do not exceed."""
    return min(int(np.quantile(spans[:, 1] - spans[:, 0], share, method="higher")) + 1, most)


def best_cut(trials: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]], usual: float) -> float:
    """The probability from which spans have the best F1. A trial has spans, their probabilities and its gold spans.

    Each cut is judged with its neighbours, since a small corpus makes a ragged curve. Of equals, `usual` wins.
    """
    chances, right = np.concatenate([np.empty(0), *(chances for _, chances, _ in trials)]), list[bool]()
    for spans, _, gold in trials:
        right += map(set(map(tuple, gold.tolist())).__contains__, map(tuple, spans.tolist()))
    kept = chances > CUTS[:, None]
    scores = (kept & np.array(right, bool)).sum(1) / (kept.sum(1) + sum(len(gold) for *_, gold in trials) + 1)
    return float(CUTS[1:-1][np.argmax(np.convolve(scores, np.ones(3), "valid") - 1e-6 * abs(CUTS[1:-1] - usual))])
