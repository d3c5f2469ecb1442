"""From the probabilities of all spans to the ones to write, where a span counts only if it is exactly right."""

import numpy as np


def likeliest_spans(probabilities: np.ndarray, floor: float, *, nested: bool) -> tuple[np.ndarray, np.ndarray]:
    """A row of first word, last word and label for each chosen span in text order, and their probabilities.

    `probabilities` is by first word, length less one, and label. Spans over `floor` are taken best first. None
    overlaps another, except that if `nested` one may lie within a longer one.
    """
    first, more, label = places = np.unravel_index(np.flatnonzero(probabilities > floor), probabilities.shape)
    spans, own = np.column_stack([first, first + more, label]), probabilities[places]
    covering: dict[int, list[tuple[int, int]]] = {}
    kept, order = np.zeros(len(own), bool), np.argsort(-own, kind="stable")
    for at, (a, b, _) in zip(order.tolist(), spans[order].tolist(), strict=True):
        others = (other for word in range(a, b + 1) for other in covering.get(word, ()))
        if all(nested and (a, b) != (c, d) and (a - c) * (b - d) <= 0 for c, d in others):
            kept[at] = True
            for word in range(a, b + 1):
                covering.setdefault(word, []).append((a, b))
    return spans[kept], own[kept]
