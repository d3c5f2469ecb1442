"""The CRF's inner loops. They share one file, since numba's cache misses an edit to a helper in another.

A row of label scores is too short for LLVM's own loop vectoriser, so rows are padded to whole `LANES` and are worked
on through the few vector operations below, which LLVM lowers to whatever the processor has.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16  # a cache line of single-precision numbers
OUTSIDE = 0
"""The label of a token that is in no span."""

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _VectorType(types.Type):
    """`LANES` single-precision numbers in registers."""


_vector = _VectorType("vector")
register_model(_VectorType)(lambda manager, numba_type: models.PrimitiveModel(manager, numba_type, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Of an item of the first argument, an array, whose index follows it."""
    kinds = signature.args
    array = context.make_array(kinds[0])(context, builder, values[0])
    index = [context.cast(builder, values[at], kinds[at], types.intp) for at in range(1, kinds[0].ndim + 1)]
    return builder.bitcast(cgutils.get_item_pointer(context, builder, kinds[0], array, index), _VECTOR.as_pointer())


def _operation(result: Any, emit: Callable[[Any, Any, Any, Any], Any]) -> Any:
    """A numba function of any arguments whose code `emit` writes."""

    def declare(_: Any, *arguments: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            return emit(context, builder, result(*arguments), cgutils.unpack_tuple(builder, packed[0]))

        return result(types.StarArgTuple.from_types(arguments)), generate

    return intrinsic(declare)


def _emit_repeat(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), values[0], cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))


def _emit_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[3], _address(context, builder, signature, values), align=4)
    return context.get_dummy_value()


def _emit_prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
    arguments = [address, *map(cgutils.int32_t, (0, 3, 1))]  # to read, into the nearest cache, data
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), arguments)
    return context.get_dummy_value()


_prefetch = _operation(types.none, _emit_prefetch)
_load = _operation(_vector, lambda c, builder, s, values: builder.load(_address(c, builder, s, values), align=4))
_store = _operation(types.none, _emit_store)
_repeat = _operation(_vector, _emit_repeat)  # takes a float32
_add = _operation(_vector, lambda c, builder, s, values: builder.fadd(*values))
_times = _operation(_vector, lambda c, builder, s, values: builder.fmul(*values))
_larger = _operation(_vector, lambda c, builder, s, values: builder.select(builder.fcmp_ordered(">", *values), *values))


@njit(cache=True)
def _best_path(
    scores: np.ndarray, transitions: np.ndarray, n_labels: int, contexts: np.ndarray, path: np.ndarray
) -> None:
    """Turn `scores` into the best score of a path to each label, then walk back. No pointers are kept on the way.

    `transitions` has a block of rows for each context: one for each previous label, and a last for the start.
    """
    for token in range(len(path)):
        block = contexts[token] * (n_labels + 1)
        for lane in range(0, scores.shape[1], LANES):
            best = _repeat(np.float32(-np.inf)) if token else _load(transitions, block + n_labels, lane)
            for previous in range(n_labels if token else 0):
                best = _larger(
                    best, _add(_repeat(scores[token - 1, previous]), _load(transitions, block + previous, lane))
                )
            _store(scores, token, lane, _add(_load(scores, token, lane), best))
    path[-1] = np.argmax(scores[len(path) - 1, :n_labels])
    for token in range(len(path) - 1, 0, -1):
        block, top = contexts[token] * (n_labels + 1), np.float32(-np.inf)
        for previous in range(n_labels):
            score = scores[token - 1, previous] + transitions[block + previous, path[token]]
            if score > top:
                path[token - 1], top = previous, score


@njit("int32[::1](float32[:, ::1], float32[:, ::1], int64, int64[:, ::1], int32[::1])", cache=True)
def decode(
    scores: np.ndarray, transitions: np.ndarray, n_labels: int, sequences: np.ndarray, contexts: np.ndarray
) -> np.ndarray:
    labels = np.full(len(scores), OUTSIDE, np.int32)
    for start, stop in sequences:
        _best_path(scores[start:stop], transitions, n_labels, contexts[start:stop], labels[start:stop])
    return labels


@njit(cache=True)
def _squared_norm(signed: list[int]) -> int:
    """Of a sum of unit vectors. Each is twice the number of its part, and one more if it is negative."""
    size = 2 << int(np.log2(2 * len(signed)))
    parts, sums, norm = np.full(size, -1), np.zeros(size, np.int64), 0  # a hash table with open addressing
    for each in signed:
        part, sign = each >> 1, 1 - 2 * (each & 1)
        slot = (part * 2654435761 >> 12) & (size - 1)
        while parts[slot] not in (-1, part):
            slot = (slot + 1) & (size - 1)
        norm += 2 * sign * sums[slot] + 1
        parts[slot], sums[slot] = part, sums[slot] + sign
    return norm


@njit(cache=True)
def _aggressive_step(
    indptr: np.ndarray,
    indices: np.ndarray,
    contexts: np.ndarray,
    gold: np.ndarray,
    path: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    transitions: np.ndarray,
    n_labels: int,
) -> float:
    """(score(path) - score(gold) + √(wrong labels)) / ‖Δ‖², where Δ is the gold's features less the path's."""
    lead, signed = 0.0, [0 for _ in range(0)]
    for at in range(len(gold)):
        for chosen, is_path in ((gold, 0), (path, 1)):
            sign, label = 2 * is_path - 1, chosen[at]
            if path[at] != gold[at]:
                for column in indices[indptr[at] : indptr[at + 1]]:
                    lead += sign * weights[rows[column], label]
                    signed.append(2 * ((len(transitions) + np.int64(column)) * n_labels + label) + is_path)
            if path[at] != gold[at] or (at and path[at - 1] != gold[at - 1]):
                previous = chosen[at - 1] if at else n_labels
                own = contexts[at] * (n_labels + 1) + previous
                lead += sign * transitions[own, label]
                signed.append(2 * (previous * n_labels + label) + is_path)
                if contexts[at]:
                    signed.append(2 * (own * n_labels + label) + is_path)
    norm = _squared_norm(signed)
    return max(lead + np.sqrt((path != gold).sum()), 0.0) / norm if norm else 0.0


@njit(
    "UniTuple(int64, 2)(int64[::1], Array(uint32, 1, 'C', readonly=True), int32[:, ::1], int32[::1], int64[:, ::1],"
    " float32[:, ::1], float32[:, ::1], int32[::1], float32[:, ::1], float32[:, ::1], float32[:, ::1], float64[:, ::1],"
    " int64, int64, boolean)",
    cache=True,
)
def train_epoch(
    indptr: np.ndarray,
    indices: np.ndarray,
    labels: np.ndarray,
    contexts: np.ndarray,
    sequences: np.ndarray,
    margins: np.ndarray,
    sharing: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    weight_sums: np.ndarray,
    transitions: np.ndarray,
    transition_sums: np.ndarray,
    seen: int,
    used: int,
    aggressive: bool,
) -> tuple[int, int]:
    """One pass. Each update, times the sequences seen before it, goes to the sums, from which the average follows.

    A feature takes the next free row of `weights` at its first update. Until then it reads row 0, which stays zero.
    """
    errors, (n_labels, width) = 0, margins.shape
    longest = most_features = 0
    for start, stop, _ in sequences:
        longest, most_features = max(longest, stop - start), max(most_features, indptr[stop] - indptr[start])
    scores, paths = np.empty((longest, width), np.float32), np.zeros(longest, np.int32)
    own_rows = np.empty(most_features, np.uint32)
    for number, (start, stop, reading) in enumerate(sequences):
        # Waiting for memory is most of the work, so the next features and all these weights are sent for first.
        following = sequences[min(number + 1, len(sequences) - 1), 0]
        first, ahead = indptr[start], indptr[following]
        _prefetch(labels, 0, following)
        _prefetch(contexts, following)
        for entry in range(indptr[stop] - first):
            own_rows[entry] = row = rows[indices[np.uint64(first + entry)]]
            _prefetch(weights, row, 0)
            _prefetch(indices, ahead + entry)  # which may lie past the end, since nothing is read
        gold, path = labels[reading, start:stop], paths[: stop - start]
        for at in range(stop - start):
            for lane in range(0, width, LANES):
                total = _load(margins, gold[at], lane)
                for entry in range(indptr[start + at] - first, indptr[start + at + 1] - first):
                    total = _add(total, _load(weights, own_rows[np.uint64(entry)], lane))
                _store(scores, at, lane, total)
        _best_path(scores, transitions, n_labels, contexts[start:stop], path)
        if np.array_equal(path, gold):
            continue
        size, before = np.float32(1), seen + number
        if aggressive:
            spans, context_of = indptr[start : stop + 1], contexts[start:stop]
            size = np.float32(
                _aggressive_step(spans, indices, context_of, gold, path, rows, weights, transitions, n_labels)
            )
        for at in range(stop - start):
            if path[at] != gold[at] or (at and path[at - 1] != gold[at - 1]):
                for chosen, step in ((gold, size), (path, -size)):
                    previous = chosen[at - 1] if at else n_labels
                    for context in range(len(transitions) // (n_labels + 1)):
                        change = 2 * step if context and context == contexts[start + at] else step
                        transitions[context * (n_labels + 1) + previous, chosen[at]] += change
                        transition_sums[context * (n_labels + 1) + previous, chosen[at]] += np.float64(change) * before
            if path[at] != gold[at]:
                errors += 1
                for column in indices[indptr[start + at] : indptr[start + at + 1]]:
                    if not rows[column]:
                        rows[column], used = used, used + 1
                    row = rows[column]
                    for lane in range(0, width, LANES):
                        away = _times(_repeat(np.float32(-1)), _load(sharing, path[at], lane))
                        update = _times(_repeat(size), _add(_load(sharing, gold[at], lane), away))
                        _store(weights, row, lane, _add(_load(weights, row, lane), update))
                        late = _times(_repeat(np.float32(before)), update)
                        _store(weight_sums, row, lane, _add(_load(weight_sums, row, lane), late))
    return used, errors
