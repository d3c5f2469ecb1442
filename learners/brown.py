"""Brown clustering (Brown et al. 1992), by the greedy algorithm with a window of clusters (Liang 2005).

Words enter the window by falling frequency, and whenever it is over full, two clusters merge: those that leave the
greatest quality, the sum of n(a,b) log(n(a,b) / n(a) n(b)) over the window's clusters. After the last word the merging
goes on, and makes the tree.

With f(x) = x log x, joining two counts adds f(x + y) - f(x) - f(y), which is 0 unless both are positive. So the gains
are updated one changed bigram count at a time, and a rare word costs a few rows of the window, not its square.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

TABULATED = 2**20  # f is looked up below this

Slot = int | np.intp


@dataclass(frozen=True)
class BrownClustering:
    classes: int = 500

    def fit_predict(self, bigrams: sparse.sparray, counts: np.ndarray) -> list[str]:
        """Each word's bit path, from how often each word follows each other, and how often each occurs."""
        merges = self.merges(bigrams, counts).tolist()
        tree_starts = max(len(counts) - self.classes, 0)
        paths = [""] * len(counts)
        for step, (kept, joined) in reversed(list(enumerate(merges))):
            path = paths[kept]
            paths[kept], paths[joined] = (path + "0", path + "1") if step >= tree_starts else (path, path)
        return paths

    def merges(self, bigrams: sparse.sparray, counts: np.ndarray) -> np.ndarray:
        """The pairs of clusters in the order of merging. Each is named by a word, and the first keeps its name."""
        slots = min(self.classes + 1, len(counts))
        numbers = np.arange(TABULATED)
        window = _Window(
            bigrams=np.zeros((2, slots, slots), np.int64),
            size=np.zeros(slots, np.int64),
            degree=np.zeros(slots, np.int64),
            shared=np.zeros((slots, slots)),
            gain=np.full((slots, slots), -np.inf),
            ceiling=np.full(slots, -np.inf),
            stale=np.zeros(slots, np.bool_),
            table=numbers * np.log(np.maximum(numbers, 1)),
        )
        order = np.argsort(-counts, kind="stable")
        pairs = sparse.coo_array(bigrams)
        first, second = np.argsort(order)[np.stack(pairs.coords)]
        entering = np.maximum(first, second)  # a bigram counts once its rarer word has entered
        by_entry = np.argsort(entering, kind="stable")
        starts = np.searchsorted(entering[by_entry], np.arange(len(counts) + 1))
        triples = np.stack([first, second, pairs.data.astype(np.int64)], axis=1)[by_entry]
        return order[_cluster(window, counts[order].astype(np.int64), triples, starts)]


class _Window(NamedTuple):
    """Everything is indexed by slot, and a free slot has size 0."""

    bigrams: np.ndarray  # the counts and their transpose, so that both are read along rows
    size: np.ndarray
    degree: np.ndarray  # the sum of a cluster's row and column of bigrams
    shared: np.ndarray  # [a, b] + [b, a] is what joining the rows of a and b adds, and then their columns
    gain: np.ndarray  # the change in quality if two clusters merge
    ceiling: np.ndarray  # at least the greatest gain of each row
    stale: np.ndarray  # whose gains are out of date
    table: np.ndarray


@njit(cache=True)
def _cluster(window: _Window, counts: np.ndarray, bigrams: np.ndarray, starts: np.ndarray) -> np.ndarray:
    words, slots = len(counts), len(window.size)
    merges = np.empty((max(words - 1, 0), 2), np.int64)
    slot_of, name = np.zeros(words, np.int64), np.zeros(slots, np.int64)
    ring = np.arange(words)  # the next word of the same cluster
    entered = 0
    for step in range(len(merges)):
        while entered < min(step + slots, words):
            slot = np.argmin(window.size)
            slot_of[entered], name[slot] = slot, entered
            window.size[slot], window.stale[slot] = counts[entered], True
            _enter(window, slot, slot_of, bigrams[starts[entered] : starts[entered + 1]])
            entered += 1
        _refresh(window)
        kept, joined = _best_pair(window)
        if (window.size[kept], name[joined]) < (window.size[joined], name[kept]):  # the smaller one moves
            kept, joined = joined, kept
        merges[step, 0], merges[step, 1] = name[kept], name[joined]
        _merge(window, kept, joined)
        word = name[joined]
        while slot_of[word] != kept:
            slot_of[word], word = kept, ring[word]
        ring[word], ring[name[kept]] = ring[name[kept]], ring[word]
    return merges


@njit(cache=True)
def _enter(window: _Window, slot: Slot, slot_of: np.ndarray, bigrams: np.ndarray) -> None:
    following, preceding = np.zeros_like(window.size), np.zeros_like(window.size)
    for first, second, count in bigrams:
        if slot_of[first] == slot:
            following[slot_of[second]] += count
        else:
            preceding[slot_of[first]] += count
    for other in np.flatnonzero(following):
        _add(window, slot, other, following[other])
    for other in np.flatnonzero(preceding):
        _add(window, other, slot, preceding[other])


@njit(cache=True)
def _merge(window: _Window, kept: Slot, joined: Slot) -> None:
    for other in np.flatnonzero(window.bigrams[0, joined]):
        count = window.bigrams[0, joined, other]
        _add(window, joined, other, -count)
        _add(window, kept, kept if other == joined else other, count)
    for other in np.flatnonzero(window.bigrams[1, joined]):
        count = window.bigrams[1, joined, other]
        _add(window, other, joined, -count)
        _add(window, other, kept, count)
    window.size[kept] += window.size[joined]
    window.size[joined] = 0
    window.shared[joined, :] = window.shared[:, joined] = 0  # only rounding errors are left
    window.stale[kept] = window.stale[joined] = True


@njit(cache=True)
def _add(window: _Window, first: Slot, second: Slot, count: int) -> None:
    """Change one bigram count."""
    table, old = window.table, window.bigrams[0, first, second]
    own_change = _f(table, old + count) - _f(table, old)
    for side, cluster, context in ((0, first, second), (1, second, first)):
        rivals, shared = window.bigrams[1 - side, context], window.shared[cluster]
        for other in range(len(rivals)):
            if rivals[other] and other != cluster:
                shared[other] += _f(table, old + count + rivals[other]) - _f(table, old + rivals[other]) - own_change
        window.degree[cluster] += count
        window.stale[cluster] = True
    window.bigrams[0, first, second] = window.bigrams[1, second, first] = old + count


@njit(cache=True)
def _refresh(window: _Window) -> None:
    bigrams, size, degree, shared, gain, ceiling, stale, table = window
    within = np.diag(bigrams[0]).copy()
    own = degree * np.log(np.maximum(size, 1))
    for a in np.flatnonzero(stale):
        for b in range(len(size)):
            value = -np.inf
            if a != b and size[a] and size[b]:
                aa, ab, ba, bb = within[a], bigrams[0, a, b], bigrams[1, a, b], within[b]
                value = shared[a, b] + shared[b, a] + own[a] + own[b]
                value -= (degree[a] + degree[b]) * np.log(size[a] + size[b])
                # These four counts become one, which `shared` took for two joined rows and two joined columns.
                value += _f(table, aa + ab + ba + bb) + _f(table, aa) + _f(table, ab) + _f(table, ba) + _f(table, bb)
                value -= _f(table, aa + ab) + _f(table, ba + bb) + _f(table, aa + ba) + _f(table, ab + bb)
            gain[a, b] = gain[b, a] = value
            ceiling[b] = max(ceiling[b], value)
        ceiling[a], stale[a] = np.inf, False


@njit(cache=True)
def _best_pair(window: _Window) -> tuple[int, int]:
    gain, ceiling = window.gain, window.ceiling
    while True:
        a = int(np.argmax(ceiling))
        b = int(np.argmax(gain[a]))
        if gain[a, b] == ceiling[a]:
            return a, b
        ceiling[a] = gain[a, b]


@njit(cache=True, inline="always")
def _f(table: np.ndarray, count: int) -> float:
    return table[count] if count < TABULATED else count * np.log(count)
