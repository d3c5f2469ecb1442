"""Which frames a token may evoke, alone or as the head of a fixed phrase."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features import Column, Tokens
from features.columns import Vocabulary, ranges, running_count, stable_hash
from learners.ranker import Menus
from pipeline.annotation.spans import heads_of

CLASSES = {"NN": "n", "VB": "v", "MD": "v", "JJ": "a", "RB": "adv", "IN": "prep", "TO": "prep", "CD": "num"}
MAX_WORDS = 4
_STEP = 1021


class Entry(NamedTuple):
    words: str  # in lower case, with spaces between
    word_class: str  # as in FrameNet's names, such as v for attack.v
    frame: int
    examples: int


class Options(NamedTuple):
    """What the lexicon says of each token of a table."""

    menus: Menus
    phrase: Column  # the longest phrase that it heads, if any
    exact: np.ndarray  # whether some entry has its word class, or is a phrase


def word_class(tokens: Tokens) -> Column:
    return tokens.tag.map(lambda tag: CLASSES.get(tag[:2], "other"))


def split_words(lexemes: Iterable[str]) -> str:
    """As the tokenizer would, which cuts at hyphens."""
    return " ".join(re.findall(r"[^\s-]+|-", " ".join(lexemes)))


@dataclass
class Lexicon:
    entries: list[Entry]  # sorted by their words

    def options(self, tokens: Tokens) -> Options:
        """A menu lists phrases first, then likelier frames. Other word classes serve where its own has none."""
        rows, found = map(np.concatenate, zip(*self._matches(tokens), strict=True))
        members, which = ranges(self._bounds[found], self._bounds[found + 1])
        rows, found, frames = rows[which], found[which], self._frames[members]
        length = self._lengths[found]
        in_class = (length == 1) & (self._classes.take(members) == word_class(tokens).take(rows))
        has_class, has_phrase = (np.bincount(rows[m], minlength=len(tokens)) > 0 for m in (in_class, length > 1))
        order = np.lexsort((-self._examples[members], -length, rows))
        order = order[(in_class | (length > 1) | ~has_class[rows])[order]]
        order = order[running_count(rows[order], frames[order]) == 0]
        bounds = np.searchsorted(rows[order], np.arange(len(tokens) + 1))
        phrase = np.full(len(tokens), len(self._words))
        phrase[has_phrase] = found[order][bounds[:-1][has_phrase]]
        menus = Menus(np.arange(len(tokens)), bounds, frames[order])
        return Options(menus, Column(phrase, self._vocabulary), has_class | has_phrase)

    def _matches(self, tokens: Tokens) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The rows of heads, and the numbers of the words or phrases that they head."""
        for form in (tokens.lemma.hashes, tokens.word.map(str.lower).hashes):
            key = form
            for length in range(1, MAX_WORDS + 1):
                starts, found = self._find(key)
                whole = tokens.at(starts).shift(length - 1).exists
                starts, found = starts[whole], found[whole]
                yield starts if length == 1 else heads_of(tokens, starts, starts + length), found
                key = key[:-1] * np.uint64(_STEP) + form[length:]
        yield self._find(tokens.lemma.hashes * np.uint64(_STEP) + tokens.child("prt").lemma.hashes)

    def _find(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        found = pc.index_in(pa.array(keys), self._keys).fill_null(-1).to_numpy()
        return np.flatnonzero(found >= 0), found[found >= 0]

    def __post_init__(self) -> None:
        words, classes, frames, examples = zip(*self.entries, strict=True)
        distinct = Column.of(words)
        self._words = distinct.vocabulary.strings
        self._vocabulary = Vocabulary([*self._words, ""])
        self._bounds = np.searchsorted(distinct.codes, np.arange(len(self._words) + 1))
        self._lengths = np.array([len(each.split()) for each in self._words])
        self._keys = pa.array(map(_key, self._words), pa.uint64())
        self._classes, self._frames, self._examples = Column.of(classes), np.array(frames), np.array(examples)


def _key(words: str) -> int:
    key = 0
    for word in words.split():
        key = (key * _STEP + stable_hash(word)) % 2**64
    return key
