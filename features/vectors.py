"""Similarity from the columns `vector` and `concept_vector`, whose strings are packed bytes, one to a character."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from features.columns import Column

CONCEPT = np.dtype([("concept", "<i4"), ("weight", "i1")])
"""A concept vector is a run of these, by rising concept. A word vector is a signed byte for each dimension."""
BATCH = 2**13  # pairs


def matrix(column: Column) -> np.ndarray:
    """A row of unit length for each word vector, and of zeros where one is missing. With none, there are no columns."""
    packed, (rows,) = _distinct(column)
    vectors = _dense(packed)
    return (vectors / _lengths(_dense_dot(vectors, vectors))[:, None]).astype(np.float32)[rows]


def cosine(a: Column, b: Column) -> np.ndarray:
    """Of the two word vectors of each row, and 0 where either is missing."""
    return _cosine(a, b, _dense, _dense_dot)


def concept_cosine(a: Column, b: Column) -> np.ndarray:
    """Of the two concept vectors of each row, and 0 where either is missing."""
    return _cosine(a, b, _sparse, lambda first, second: (first * second).sum(axis=1))


def _cosine(a: Column, b: Column, unpack: Callable[[list[bytes]], Any], dot: Callable[..., np.ndarray]) -> np.ndarray:
    """Each distinct pair is computed once, and in whole numbers, so that no result depends on the other rows."""
    packed, (first, second) = _distinct(a, b)
    vectors = unpack(packed)
    pairs, rows = np.unique(first << 32 | second, return_inverse=True)
    first, second = pairs >> 32, pairs & 0xFFFFFFFF
    products = np.zeros(len(pairs))
    for batch in (slice(start, start + BATCH) for start in range(0, len(pairs), BATCH)):
        products[batch] = dot(vectors[first[batch]], vectors[second[batch]])
    lengths = _lengths(dot(vectors, vectors))
    return (products / (lengths[first] * lengths[second]))[rows]


def _distinct(*columns: Column) -> tuple[list[bytes], list[np.ndarray]]:
    """The vectors that occur, and each column as indices into them."""
    numbers: dict[str, int] = {}
    indices = []
    for column in columns:
        strings = column.vocabulary.strings
        used, number = np.flatnonzero(np.bincount(column.codes)), np.zeros(len(strings), np.int64)
        number[used] = [numbers.setdefault(strings[code], len(numbers)) for code in used.tolist()]
        indices.append(number[column.codes])
    return [string.encode("latin-1") for string in numbers], indices


def _dense(packed: list[bytes]) -> np.ndarray:
    width = max(map(len, packed), default=0)
    return np.frombuffer(b"".join(each.ljust(width, b"\0") for each in packed), np.int8).reshape(len(packed), width)


def _dense_dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second, dtype=np.int32)


def _sparse(packed: list[bytes]) -> Any:
    from scipy import sparse

    entries = np.frombuffer(b"".join(packed), CONCEPT)
    starts = np.cumsum([0, *map(len, packed)]) // CONCEPT.itemsize
    shape = len(packed), entries["concept"].max(initial=0) + 1
    return sparse.csr_array((entries["weight"].astype(np.int32), entries["concept"].copy(), starts), shape)


def _lengths(squares: np.ndarray) -> np.ndarray:
    """1 for a missing vector, which so stays 0."""
    return np.sqrt(np.maximum(squares, 1))
