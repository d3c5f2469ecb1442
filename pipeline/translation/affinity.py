"""How well each word of a text answers each word of its translation, by each way of projecting."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from features import Tokens

COLUMNS = ("word", "lemma", "relation")
CLASSES = {  # by how a tag begins in any of the languages; the first that fits decides
    "name": ("NNP",),
    "noun": ("NN",),
    "verb": ("VB", "JJN"),
    "auxiliary": ("AUX", "MD"),
    "adjective": ("JJ", "VA"),
    "adverb": ("RB", "AD"),
    "number": ("CD", "OD", "NT"),
    "pronoun": ("PRP", "PN", "WP", "WDT"),
    "determiner": ("DT",),
    "conjunction": ("CC",),
    "punctuation": ("PU", ",", ".", ":", "-", "`", "'", "HYPH"),
    "preposition": ("IN", "TO", "SC", "P", "CS"),
}
TRIGGER_CLASSES = ("verb", "noun", "name", "adjective", "auxiliary")  # likeliest first
SPELLING_WEIGHT, ORDER_WEIGHT = 2, 0.1  # against 1 for the class


class Words(NamedTuple):
    classes: np.ndarray
    spellings: np.ndarray  # of the lemmas, with no accents
    vectors: np.ndarray  # with no columns where no encoder read them

    @classmethod
    def of(cls, tokens: Tokens, vectors: np.ndarray | None) -> Words:
        helps = (tokens.lemma == "be") | (tokens.relation.isin(("aux", "auxpass")) & tokens.tag.test(_is_verb))
        classes = np.where(helps, "auxiliary", np.array(tokens.tag.map(_class_of).to_list(), object))
        spellings = np.array(tokens.lemma.map(_unaccented).to_list(), object)
        return cls(classes, spellings, np.empty((len(tokens), 0)) if vectors is None else vectors)

    def take(self, rows: range) -> Words:
        return Words(*(column[rows.start : rows.stop] for column in self))


def by_position(words: Words, others: Words) -> np.ndarray:
    """The paper's rule: the word of the same class at the nearest relative position, or failing that of any class."""
    return _same_class(words, others) - _distance(words, others)


def by_anchors(words: Words, others: Words) -> np.ndarray:
    """The same, but cognates, names and numbers attract, and so does a word that keeps the order of the other pairs."""
    alike = _same_class(words, others) + SPELLING_WEIGHT * _same_spelling(words, others)
    return alike + ORDER_WEIGHT * in_order(alike) - _distance(words, others)


def by_alignment(words: Words, others: Words) -> np.ndarray:
    """The cosine of a multilingual encoder's vectors."""
    return _directions(words.vectors) @ _directions(others.vectors).T


AFFINITIES = {"position": by_position, "anchors": by_anchors, "alignment": by_alignment}


def in_order(gains: np.ndarray) -> np.ndarray:
    """For each pair, how far the best order-keeping matching that has it falls short of the best of all."""

    def before(gains: np.ndarray) -> np.ndarray:
        best = np.zeros(np.add(gains.shape, 1))
        for row, gain in enumerate(gains):
            best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], best[row, :-1] + gain))
        return best[:-1, :-1]

    totals = before(gains) + gains + np.flip(before(np.flip(gains)))
    return totals - totals.max()


def _same_class(words: Words, others: Words) -> np.ndarray:
    return (words.classes[:, None] == others.classes).astype(float)


def _distance(words: Words, others: Words) -> np.ndarray:
    first, second = ((np.arange(size) + 0.5) / size for size in (len(words.classes), len(others.classes)))
    return np.abs(first[:, None] - second)


def _same_spelling(words: Words, others: Words) -> np.ndarray:
    """Dice's coefficient of their pairs of letters, where that is beyond chance."""
    pairs = [set(pairwise(f" {spelling} ")) for spelling in (*words.spellings, *others.spellings)]
    numbers = {pair: number for number, pair in enumerate(set().union(*pairs))}
    has = np.zeros((len(pairs), len(numbers)), np.float32)
    for row, own in zip(has, pairs, strict=True):
        row[[numbers[pair] for pair in own]] = 1
    first, second = np.split(has, [len(words.spellings)])
    dice = 2 * first @ second.T / (first.sum(1)[:, None] + second.sum(1))
    return np.where(dice > 1 / 3, dice, 0)


def _directions(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)


def _class_of(tag: str) -> str:
    return next((name for name, beginnings in CLASSES.items() if tag.startswith(beginnings)), "other")


def _is_verb(tag: str) -> bool:
    return tag.startswith("VB")


def _unaccented(word: str) -> str:
    return "".join(normalize("NFKD", letter)[0] for letter in word)
