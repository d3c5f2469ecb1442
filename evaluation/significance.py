"""The paired bootstrap over documents (Efron and Tibshirani 1993), for the F1 of each headline score."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluation.counts import Counts
from evaluation.documents import DocumentCounts
from evaluation.nuggets import ROWS
from evaluation.report import COREF_NAMES, EXACT_NAME, NUGGET_NAMES, counted
from evaluation.scores import Scores
from evaluation.tables import format_table

Array = NDArray[np.float64]

NUGGET_HEADLINES = ("span", "type", "realis", "all", "exact")
COREF_COUNTS = ("bcub", "ceafe", "muc", "blanc_coref_links", "blanc_noncoref_links")
TITLES = {
    **dict(zip(NUGGET_HEADLINES, [*NUGGET_NAMES.values(), EXACT_NAME], strict=True)),
    **COREF_NAMES,
    "coref_average": "Hopper average",
}
FEW_DOCUMENTS = 20
DRAWS_AT_ONCE = 2**20  # bounds the memory, whatever the number of samples


class Difference(NamedTuple):
    """Two systems' F1 in percent, and what the samples say of B - A."""

    a: float
    b: float
    difference: float
    low: float  # the ends of the 95% interval
    high: float
    p: float  # two-sided


@dataclass(frozen=True)
class Comparison:
    differences: Mapping[str, Difference]  # by the names in TITLES
    documents: int
    samples: int
    seed: int
    warnings: Sequence[str] = ()

    def to_json(self) -> dict[str, Any]:
        scores = {
            name: {part: value if part == "p" else _rounded(value) for part, value in found._asdict().items()}
            for name, found in self.differences.items()
        }
        return {"documents": self.documents, "samples": self.samples, "seed": self.seed, "scores": scores}

    def __str__(self) -> str:
        rows = [
            [TITLES[name], a, b, *(f"{_rounded(x):+.2f}" for x in gaps), f"{p:.4f}" if p >= 1e-4 else "<0.0001"]
            for name, (a, b, *gaps, p) in self.differences.items()
        ]
        title = f"Paired bootstrap: {counted(self.samples, 'sample')} of {counted(self.documents, 'document')}"
        return format_table(title, ["F1", "A", "B", "B - A", "95% from", "to", "p"], rows)


def count_array(scores: Scores) -> Array:
    """All that the bootstrap needs, to store and compare later: documents in id order, by measures, by `Counts`.

    The arrays of several folds can be concatenated, in the same order for both systems.
    """
    metrics = COREF_COUNTS if scores.rules.hoppers else ()
    rows = [_counts(document, metrics) for document in scores.documents.values()]
    return np.array(rows, dtype=float).reshape(len(rows), len(NUGGET_HEADLINES) + len(metrics), len(Counts._fields))


def paired_bootstrap(a: Scores | Array, b: Scores | Array, *, samples: int = 10_000, seed: int = 0) -> Comparison:
    """Score both systems on the same random draws of documents, with replacement.

    The interval holds the middle 95% of the samples' differences. The p-value is twice the share of them at or beyond
    0 on the rarer side, as (count + 1) / (samples + 1), so it is never 0. An undefined F1 counts as 0.
    """
    first, second = _paired(a, b)
    if samples < 1:
        raise ValueError(f"The bootstrap needs at least 1 sample, not {samples}.")
    if seed < 0:
        raise ValueError(f"A seed is 0 or more, not {seed}.")
    gaps = np.concatenate(
        [
            _headlines(np.tensordot(weights, second, 1)) - _headlines(np.tensordot(weights, first, 1))
            for weights in _draws(len(first), samples, seed)
        ]
    ).round(9)  # a tie stays a tie, in whatever order its terms were added
    rarer = np.minimum((gaps <= 0).sum(axis=0), (gaps >= 0).sum(axis=0))
    p = np.minimum(1, 2 * (rarer + 1) / (samples + 1))
    # cumsum adds in the scorer's order, which gives its last digit.
    f1_a, f1_b = (_headlines(counts.cumsum(axis=0)[-1:])[0] for counts in (first, second))
    rows = np.column_stack([f1_a, f1_b, f1_b - f1_a, *np.percentile(gaps, [2.5, 97.5], axis=0), p]).tolist()
    few = f"With only {counted(len(first), 'document')}, the intervals and p-values are too small to be trusted."
    differences = dict(zip(TITLES, map(Difference._make, rows), strict=False))
    return Comparison(differences, len(first), samples, seed, [few] if len(first) < FEW_DOCUMENTS else [])


def _counts(document: DocumentCounts, metrics: Sequence[str]) -> list[Counts]:
    nuggets = [document.nugget(row) if document.gold_types else Counts() for row in ROWS]
    return [*nuggets, document.exact(), *(document.coref[name] for name in metrics)]


def _paired(a: Scores | Array, b: Scores | Array) -> tuple[Array, Array]:
    first, second = (count_array(side) if isinstance(side, Scores) else np.asarray(side, float) for side in (a, b))
    if not len(first):
        raise ValueError("There are no gold documents to compare the systems on.")
    other_ids = isinstance(a, Scores) and isinstance(b, Scores) and list(a.documents) != list(b.documents)
    if other_ids or not np.array_equal(first[..., -1], second[..., -1]):  # recall's denominators come from gold alone
        raise ValueError("The two systems were not scored against the same gold documents in the same way.")
    return first, second


def _draws(documents: int, samples: int, seed: int) -> Iterator[Array]:
    """How often each sample holds each document, in batches of samples."""
    random = np.random.default_rng(seed)
    batch = max(1, DRAWS_AT_ONCE // documents)
    for done in range(0, samples, batch):
        size = min(batch, samples - done)
        cells = random.integers(documents, size=(size, documents)) + documents * np.arange(size)[:, None]
        yield np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape).astype(float)


def _headlines(totals: Array) -> Array:
    """For each sample's counts, the scores in the order of TITLES, as `Scores` computes them."""
    p_num, p_den, r_num, r_den = np.moveaxis(totals, -1, 0)
    p, r = _ratio(p_num, p_den), _ratio(r_num, r_den)
    nuggets, coref = np.hsplit(_ratio(2 * p * r, p + r), [len(NUGGET_HEADLINES)])
    if not coref.size:
        return nuggets
    in_key = r_den[:, -2:] > 0
    blanc = _ratio((coref[:, -2:] * in_key).sum(axis=1), in_key.sum(axis=1))
    metrics = np.trunc(np.column_stack([coref[:, :-2], blanc]) * 10000) / 100
    return np.column_stack([nuggets, metrics, metrics.cumsum(axis=1)[:, -1] / metrics.shape[1]])


def _ratio(numerators: Array, denominators: Array) -> Array:
    return np.divide(numerators, denominators, out=np.zeros(numerators.shape), where=denominators != 0)


def _rounded(value: float) -> float:
    return round(value, 2) + 0.0  # adding 0 turns -0.0 into 0.0
