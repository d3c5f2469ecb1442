"""The inner loops of a feature matrix. They share one file, since numba's cache misses an edit to a helper in another.

Ids are looked up in `slots`, a hash table with open addressing that holds their places in an array of them.
"""

import numpy as np
from numba import njit

_INT32, _INT64, _IDS = (f"Array({kind}, 1, 'C', readonly=True)" for kind in ("int32", "int64", "uint64"))
_WEIGHTS = "Array(float32, 2, 'C', readonly=True)"
_EMPTY, _NOT_LOOKED_UP = -1, -2


@njit(cache=True, inline="always")
def _slot(slots: np.ndarray, ids: np.ndarray, wanted: np.uint64) -> int:
    """Where the place of an id is, or belongs. Ids are hashes already."""
    slot = int(np.int64(wanted) & (len(slots) - 1))
    while slots[slot] != _EMPTY and ids[slots[slot]] != wanted:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@njit(f"int32[::1]({_IDS}, int64)", cache=True)
def slots_for(ids: np.ndarray, room: int) -> np.ndarray:
    """A table of the ids that is at most half full with `room` in all."""
    slots = np.full(4 << int(np.log2(room + 1)), _EMPTY, np.int32)
    for place in range(len(ids) - 1, -1, -1):
        slots[_slot(slots, ids, ids[place])] = place
    return slots


@njit(f"Tuple((int32[::1], int64))(int32[::1], uint64[::1], int64, {_IDS})", cache=True)
def number(slots: np.ndarray, known: np.ndarray, count: int, ids: np.ndarray) -> tuple[np.ndarray, int]:
    """The place of each id among the first `count` of `known`, which gains those that it lacks, and the new count."""
    places = np.empty(len(ids), np.int32)
    for at, wanted in enumerate(ids):
        slot = _slot(slots, known, wanted)
        if slots[slot] == _EMPTY:
            slots[slot], known[count] = count, wanted
            count += 1
        places[at] = slots[slot]
    return places, count


@njit(f"float64[:, ::1]({_INT64}, {_INT32}, {_IDS}, {_IDS}, {_WEIGHTS})", cache=True)
def add_up(
    indptr: np.ndarray, indices: np.ndarray, columns: np.ndarray, ids: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """`weights` has a row for each of `ids`. Of the `columns`, only those that occur are looked up."""
    slots, found = slots_for(ids, len(ids)), np.full(len(columns), _EMPTY, np.int32)
    for column in indices:
        found[np.uint32(column)] = _NOT_LOOKED_UP
    for used in np.flatnonzero(found == _NOT_LOOKED_UP):
        found[used] = slots[_slot(slots, ids, columns[used])]
    sums = np.zeros((len(indptr) - 1, weights.shape[1]))
    known = np.empty(len(indices), np.uint32)
    for row in range(len(sums)):
        count = 0
        for column in indices[indptr[row] : indptr[row + 1]]:  # with no branch, which would often be guessed wrong
            known[count] = found[column]
            count += int(found[column] >= 0)
        for place in known[:count]:
            for label in range(weights.shape[1]):
                sums[row, label] += weights[place, label]
    return sums


@njit(f"void({_INT32}, {_INT64}, {_INT64}, int32[::1], {_INT64})", cache=True)
def copy_runs(
    source: np.ndarray, starts: np.ndarray, sizes: np.ndarray, target: np.ndarray, places: np.ndarray
) -> None:
    """Copy each run of the source, from a start and of a size, to its place in the target."""
    for run, size in enumerate(sizes):
        start, place = np.uint64(starts[run]), np.uint64(places[run])
        for at in range(np.uint64(size)):
            target[place + at] = source[start + at]


@njit("Tuple((int32[::1], int32[::1], uint64[::1]))(int64, int32[::1], uint64[::1])", cache=True)
def compress(size: int, rows: np.ndarray, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Sort the ids by row, keeping their order within one, and number them. A row's repeat counts once.

    `rows` and `ids` are overwritten, since fresh memory costs as much as the work.
    """
    ends = np.zeros(size + 1, np.int32)
    for row in rows:
        if not 0 <= row < size:
            raise IndexError("A feature belongs to no row.")
        ends[row + 1] += 1
    ends = np.cumsum(ends).astype(np.int32)
    by_row = np.empty_like(ids)
    for at, row in enumerate(rows):
        by_row[ends[row]] = ids[at]
        ends[row] += 1

    indptr, indices, columns = np.zeros(size + 1, np.int32), rows, ids
    last_row, count, kept = np.empty(len(ids), np.int32), 0, 0
    slots = slots_for(columns[:0], len(ids) // 8)
    for row in range(size):
        own = by_row[ends[row - 1] if row else 0 : ends[row]]
        if 2 * (count + len(own)) > len(slots):
            slots = slots_for(columns[:count], 2 * (count + len(own)))
        for feature in own:
            slot = _slot(slots, columns, feature)
            if slots[slot] == _EMPTY:
                slots[slot], columns[count], last_row[count] = count, feature, -1
                count += 1
            if last_row[slots[slot]] != row:
                last_row[slots[slot]], indices[kept] = row, slots[slot]
                kept += 1
        indptr[row + 1] = kept
    return indptr, indices[:kept], columns[:count].copy()
