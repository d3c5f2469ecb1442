"""The features that weighed most in the decisions of a linear model."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from evaluation.html.marks import Reason
from features import Feature
from features.columns import ranges
from features.matrix import FeatureMatrix
from pipeline.events.weights import Weights

SHOWN = 6


class Question(NamedTuple):
    """Why a row did, or did not, get one label before another."""

    row: int
    label: str
    rival: str | None = None  # without it, or if it was never learned, the best other label


class Evidence:
    """The features of some rows. Only those that are shown are ever spelt out."""

    def __init__(self, features: Sequence[Feature], size: int) -> None:
        self.features = features
        ids = [each.ids() for each in features]
        self.matrix = FeatureMatrix.of(size, zip((each.rows.astype(np.int32) for each in features), ids, strict=True))
        self.starts = np.cumsum([0, *map(len, ids)])
        every_id = np.concatenate([np.empty(0, np.uint64), *ids])
        self.examples = pc.index_in(pa.array(self.matrix.ids), pa.array(every_id)).to_numpy()  # one for each column

    def weigh(
        self, weights: Weights, labels: Sequence[Sequence[str]], questions: Sequence[Question]
    ) -> Iterator[tuple[int, Reason]]:
        """Each feature's weight for the label, less its weight for its rival.

        `labels` name the columns of the weights. Where they do not fit, the two best columns are held against each
        other. A label that the model never learned gets no reason.
        """
        table = weights.arrays["weights"]
        if not questions or table.ndim != 2 or table.shape[1] < 2 or not len(table):
            return
        rows = np.array([question.row for question in questions])
        part = self.matrix.take(rows)
        known = pc.index_in(pa.array(part.ids), pa.array(weights.arrays["ids"])).fill_null(-1).to_numpy()[part.indices]
        weighed = (known >= 0).astype(np.float32)
        scores = sparse.csr_array((weighed, known.clip(0), part.indptr), (len(rows), len(table))) @ table
        if named := len(labels) == table.shape[1]:
            asked, rivals = (
                _columns(labels, [q.label for q in questions]),
                _columns(labels, [q.rival for q in questions]),
            )
        else:
            asked = rivals = scores.argmax(axis=1)[:, None] == np.arange(table.shape[1])
        rivals = np.where((rivals & ~asked).any(axis=1, keepdims=True), rivals, True) & ~asked
        own, rival = (np.where(side, scores, -np.inf).argmax(axis=1) for side in (asked, rivals))
        owner = np.repeat(np.arange(len(rows)), np.diff(part.indptr))
        margins = (table[known, own[owner]] - table[known, rival[owner]]) * weighed
        top = _heaviest(margins, owner, part.indptr)
        found = list(zip(self._names(part.indices[top]), margins[top].astype(float).round(3).tolist(), strict=True))
        bounds = np.searchsorted(owner[top], np.arange(len(rows) + 1)).tolist()
        for at in np.flatnonzero(asked.any(axis=1) & ~asked.all(axis=1)).tolist():
            row, label, _ = questions[at]
            title = f"{label} against {' + '.join(labels[rival[at]])}" if named else "The best label against the next"
            yield row, Reason(title, found[bounds[at] : bounds[at + 1]])

    def _names(self, columns: np.ndarray) -> list[str]:
        examples, which = np.unique(self.examples[columns], return_inverse=True)
        parts = np.split(examples, np.searchsorted(examples, self.starts[1:-1]))
        names = [
            name
            for feature, start, part in zip(self.features, self.starts, parts, strict=False)
            for name in feature.only(part - start).strings()
        ]
        return [names[at] for at in which.tolist()]


def _columns(labels: Sequence[Sequence[str]], names: Sequence[str | None]) -> np.ndarray:
    """For each name, which columns stand for it."""
    masks = {name: np.array([name in label for label in labels]) for name in set(names)}
    return np.array([masks[name] for name in names])


def _heaviest(margins: np.ndarray, owner: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """The places of each row's largest margins of either sign, row by row and heaviest first."""
    order = np.argsort(owner + 1 / (2 + abs(margins).astype(float)), kind="stable")
    top = order[ranges(bounds[:-1], np.minimum(bounds[1:], bounds[:-1] + SHOWN))[0]]
    return top[margins[top] != 0]
