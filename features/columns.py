"""Columns of strings, held as integer codes so that work on them is array work."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from itertools import compress

import numpy as np


@lru_cache(maxsize=2**17)
def stable_hash(text: str) -> int:
    """64 bits that are the same in every process and on every machine."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little")


class Vocabulary:
    def __init__(self, strings: Sequence[str]) -> None:
        self.strings = strings
        self._hashes = np.zeros(len(strings), np.uint64)  # 0 until it is asked for

    def hashes(self, codes: np.ndarray) -> np.ndarray:
        """Many codes have all the strings hashed at once, and a few, such as some mentions', only their own."""
        if not self._hashes.all():
            if len(codes) > len(self.strings):
                self._hashes = _hashed(self.strings)
            else:
                new = np.unique(codes[self._hashes.take(codes) == 0])
                self._hashes[new] = _hashed(map(self.strings.__getitem__, new.tolist()))
        return self._hashes.take(codes)


def _hashed(strings: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(stable_hash, strings), np.uint64)


@dataclass(frozen=True, eq=False)
class Column:
    """A string for each row. Where a row has several values, or none, `owner` says whose each value is."""

    codes: np.ndarray
    vocabulary: Vocabulary
    owner: np.ndarray | None = None

    @classmethod
    def of(cls, strings: Sequence[str]) -> Column:
        codes: dict[str, int] = {}
        return cls(np.array([codes.setdefault(s, len(codes)) for s in strings], np.intp), Vocabulary(list(codes)))

    def __len__(self) -> int:
        return len(self.codes)

    def __eq__(self, other: Column | str) -> np.ndarray:  # type: ignore[override]
        return self.hashes == (other.hashes if isinstance(other, Column) else np.uint64(stable_hash(other)))

    def __ne__(self, other: Column | str) -> np.ndarray:  # type: ignore[override]
        return ~(self == other)

    @property
    def hashes(self) -> np.ndarray:
        return self.vocabulary.hashes(self.codes)

    def to_list(self) -> list[str]:
        return [self.vocabulary.strings[code] for code in self.codes.tolist()]

    def take(self, index: np.ndarray, owner: np.ndarray | None = None) -> Column:
        return Column(self.codes[index], self.vocabulary, owner)

    def map(self, function: Callable[[str], str]) -> Column:
        """Apply a function to the strings. It is called once for each distinct one."""
        strings, codes = self._distinct()
        return Column(codes, Vocabulary(list(map(function, strings))), self.owner)

    def prefix(self, length: int | None) -> Column:
        return self.map(lambda string: string[:length])

    def test(self, predicate: Callable[[str], object]) -> np.ndarray:
        """Where the predicate holds. It is called once for each distinct string."""
        strings, codes = self._distinct()
        return np.fromiter(map(predicate, strings), bool, len(strings))[codes]

    def isin(self, strings: Collection[str]) -> np.ndarray:
        is_listed, vocabulary = frozenset(strings).__contains__, self.vocabulary.strings
        if len(self) < len(vocabulary):
            return self.test(is_listed)
        return np.fromiter(map(is_listed, vocabulary), bool, len(vocabulary)).take(self.codes)

    def compare(self, other: Column, function: Callable[[str, str], float]) -> np.ndarray:
        """A function of the two strings of each row. It is called once for each distinct pair."""
        _, rows, kinds = np.unique(self.codes.astype(np.int64) << 32 | other.codes, True, True)
        return np.array(list(map(function, self.take(rows).to_list(), other.take(rows).to_list())), float)[kinds]

    def where(self, condition: np.ndarray, otherwise: Column | str = "") -> Column:
        """This column's string where the condition holds, and the other elsewhere."""
        other = Column.of([otherwise]) if isinstance(otherwise, str) else otherwise
        if other.vocabulary is self.vocabulary:
            return replace(self, codes=np.where(condition, self.codes, other.codes))
        codes = np.where(condition, self.codes, other.codes + len(self.vocabulary.strings))
        return Column(codes, Vocabulary([*self.vocabulary.strings, *other.vocabulary.strings]), self.owner)

    def _distinct(self) -> tuple[Sequence[str], np.ndarray]:
        """The strings that occur, which may be few of the vocabulary, and the codes among them."""
        used = np.zeros(len(self.vocabulary.strings), bool)
        used[self.codes] = True
        return list(compress(self.vocabulary.strings, used.tolist())), (np.cumsum(used) - 1)[self.codes]


def unordered(first: Column, second: Column) -> tuple[Column, Column]:
    """The two strings of each row in a fixed order, so that a feature of both is the same either way round."""
    in_order = first.hashes <= second.hashes
    return first.where(in_order, second), second.where(in_order, first)


def binned(values: np.ndarray, *limits: float) -> Column:
    """Numbers as the first limit that they do not exceed."""
    names = [*(f"<={limit}" for limit in limits), f">{limits[-1]}"]
    return Column(np.searchsorted(limits, values), Vocabulary(names))


def ranges(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All the numbers of each range in turn, and which range each came from."""
    sizes = np.maximum(stops - starts, 0)
    which = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(which)) + (starts - (np.cumsum(sizes) - sizes))[which], which


def running_count(*keys: np.ndarray) -> np.ndarray:
    """For each row, how many earlier rows have the same keys."""
    order = np.lexsort(keys)
    places = np.arange(len(order))
    is_new = np.any([key[order] != np.roll(key[order], 1) for key in keys], axis=0)
    counts = np.empty_like(order)
    counts[order] = places - np.maximum.accumulate(places * is_new)
    return counts
