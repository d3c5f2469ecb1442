"""A log-linear choice among the labels that each row allows, trained online by AdaGrad over hashed weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

import numpy as np
from numba import njit

NO_LABEL = -1
NEGLIGIBLE = 0.01  # a smaller gradient moves no weight, which keeps training quick and the table sparse
WEIGHT_STEP = 1 / 64  # weights are whole multiples of it, in 8 bits


class Features(Protocol):
    """Compressed rows of binary features, with a 64-bit hash for each column."""

    @property
    def indptr(self) -> np.ndarray: ...
    @property
    def indices(self) -> np.ndarray: ...
    @property
    def ids(self) -> np.ndarray: ...


class Menus(NamedTuple):
    """The labels that rows may take. Rows share menus: row r has `labels[bounds[menu[r]] : bounds[menu[r] + 1]]`."""

    menu: np.ndarray
    bounds: np.ndarray
    labels: np.ndarray

    @classmethod
    def of(cls, menus: Sequence[Sequence[int]], menu: np.ndarray) -> "Menus":
        labels = np.array([label for each in menus for label in each], np.int64)
        return cls(np.array(menu, np.int64), np.cumsum([0, *map(len, menus)], dtype=np.int64), labels)


@dataclass(kw_only=True)
class Ranker:
    """A feature's weight for label l lies l places after its hash, in a table of 2**`bits` bytes.

    So the model is one array, `weights_`, whatever the number of labels, and it compresses well. In training, each
    feature of a row is left out with probability `dropout`. Weights nearer to 0 than `prune` become 0.
    """

    bits: int = 22
    epochs: int = 8
    rate: float = 0.1
    dropout: float = 0.1
    prune: float = 0.03
    seed: int = 0

    @classmethod
    def of(cls, weights: np.ndarray) -> Self:
        """A trained ranker, from its `weights_`."""
        ranker = cls(bits=len(weights).bit_length() - 1)
        ranker.weights_ = weights
        return ranker

    def fit(self, features: Features, menus: Menus, labels: np.ndarray) -> Self:
        """A row whose label is not on its menu teaches nothing."""
        table = np.zeros((2**self.bits, 2), np.float32)  # each weight, and the sum of its squared gradients
        rows, random = self._rows(features), np.random.default_rng(self.seed)
        labels = np.array(labels, np.int64)
        for _ in range(self.epochs):
            _train_epoch(*rows, *menus, labels, random.permutation(len(labels)), table, self.rate, self.dropout, random)
        weights = np.where(abs(table[:, 0]) < self.prune, 0, table[:, 0])
        self.weights_: np.ndarray = np.rint(weights / WEIGHT_STEP).clip(-127, 127).astype(np.int8)
        return self

    def predict(self, features: Features, menus: Menus) -> tuple[np.ndarray, np.ndarray]:
        """Each row's best label (the first of equals, or `NO_LABEL` from an empty menu) and its probability."""
        return _best(*self._rows(features), *menus, self.weights_)

    def _rows(self, features: Features) -> tuple[np.ndarray, np.ndarray]:
        """The bounds of the rows, and the place in the table of each of their features."""
        places = (features.ids & np.uint64(2**self.bits - 1)).astype(np.int32)
        return features.indptr.astype(np.int64), places.take(features.indices)


@njit(cache=True)
def _best(
    indptr: np.ndarray, places: np.ndarray, menu: np.ndarray, bounds: np.ndarray, labels: np.ndarray, table: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    best, probability, mask = np.full(len(menu), NO_LABEL), np.zeros(len(menu)), len(table) - 1
    sums = np.zeros(len(labels), np.int32)
    for row in range(len(menu)):
        first, last = bounds[menu[row]], bounds[menu[row] + 1]
        if first < last:
            allowed, scores = labels[first:last], sums[first:last]
            scores[:] = 0
            for place in places[indptr[row] : indptr[row + 1]]:
                for at in range(len(allowed)):
                    scores[at] += table[np.uint64((place + allowed[at]) & mask)]
            top, total = scores.argmax(), 0.0
            for score in scores:
                total += np.exp((score - scores[top]) * WEIGHT_STEP)
            best[row], probability[row] = allowed[top], 1 / total
    return best, probability


@njit(cache=True)
def _train_epoch(
    indptr: np.ndarray,
    places: np.ndarray,
    menu: np.ndarray,
    bounds: np.ndarray,
    labels: np.ndarray,
    gold: np.ndarray,
    order: np.ndarray,
    table: np.ndarray,
    rate: float,
    dropout: float,
    random: np.random.Generator,
) -> None:
    mask = len(table) - 1
    for row in order:
        allowed = labels[bounds[menu[row]] : bounds[menu[row] + 1]]
        if len(allowed) < 2 or gold[row] not in allowed:
            continue
        kept = places[indptr[row] : indptr[row + 1]]
        kept = kept[random.random(len(kept)) >= dropout]
        scores = np.zeros(len(allowed))
        for place in kept:
            for at in range(len(allowed)):
                scores[at] += table[np.uint64((place + allowed[at]) & mask), 0]
        odds = np.exp(scores - scores.max())
        total = odds.sum()
        for at, label in enumerate(allowed):
            gradient = (label == gold[row]) - odds[at] / total
            if abs(gradient) >= NEGLIGIBLE:
                for place in kept:
                    cell = (place + label) & mask
                    table[cell, 1] += gradient**2
                    table[cell, 0] += rate * gradient / np.sqrt(table[cell, 1] + 0.1)
