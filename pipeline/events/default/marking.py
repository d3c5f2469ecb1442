"""Text with marked triggers, as the words that a detector learns from."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from features import Column, Mentions, Tokens
from features.tokens import NONE
from pipeline.events.alignment import Found, align
from pipeline.events.dataless.spaces import unit
from pipeline.events.default.memory import Memory
from pipeline.events.default.profiles import Profiles, is_meaningful, marks, profiles_of, stems, taken

RIGHT, WRONG, UNKNOWN = 1, 0, -1
Background = Mapping[str, np.ndarray]


def anchors_of(mentions: Mentions) -> np.ndarray:
    """The word that stands for each trigger: its head, or its last meaningful word where the head means little."""
    words, last = mentions.words, np.full(len(mentions), NONE)
    words = words.only(is_meaningful(words))
    np.maximum.at(last, words.rows, words.index)
    return np.where(is_meaningful(mentions.head) | (last == NONE), mentions.head.index, last)


def definition_stems(definitions: Mapping[str, str], rarity: np.ndarray) -> sparse.csr_array:
    """A row for each type, from its name and its definition."""
    words = [sorted(set(re.findall("[A-Z]?[a-z]{3,}", f"{name} {text}"))) for name, text in definitions.items()]
    columns = stems(Column.of([word for each in words for word in each]))
    return unit(marks(np.arange(len(words)).repeat(list(map(len, words))), columns, len(words), rarity[columns]))


@dataclass(frozen=True, eq=False)
class Marking:
    """Only where it `is_complete` is an unmarked word known to be no trigger."""

    tokens: Tokens
    examples: Found
    counterexamples: Found
    types: Sequence[str]
    background: Background
    is_complete: bool

    def part(self, wanted: np.ndarray) -> Marking:
        """The documents of the tokens that are `wanted`."""
        tokens, names = (
            Tokens.of(self.tokens.table.arrow.filter(wanted)),
            set(self.tokens.only(wanted).doc_id.to_list()),
        )
        right, wrong = ([each for each in own if each[0] in names] for own in (self.examples, self.counterexamples))
        return replace(self, tokens=tokens, examples=right, counterexamples=wrong)

    @cached_property
    def triggers(self) -> Mentions:
        return align(self.tokens, self.examples)

    @cached_property
    def _anchors(self) -> list[np.ndarray]:
        return [anchors_of(self.triggers), anchors_of(align(self.tokens, self.counterexamples))]

    @cached_property
    def rows(self) -> np.ndarray:
        """The tokens that are words here: the meaningful and the marked."""
        marked = np.concatenate(self._anchors)
        return np.union1d(np.flatnonzero(is_meaningful(self.tokens)), marked[marked != NONE])

    @cached_property
    def profiles(self) -> Profiles:
        return profiles_of(self.tokens, self.rows, self.background)

    @cached_property
    def documents(self) -> np.ndarray:
        return self.tokens.document[self.rows]

    @cached_property
    def labels(self) -> np.ndarray:
        """For each word and type. Every word of a trigger is right for its type, and wrong for the others."""
        labels = np.full((len(self.tokens) + 1, len(self.types)), WRONG if self.is_complete else UNKNOWN, np.int8)
        words = self.triggers.words
        labels[words.index] = WRONG
        labels[self._anchors[1], self._numbers(self.counterexamples)] = WRONG
        labels[words.index, self._numbers(self.examples)[words.rows]] = RIGHT
        return labels[self.rows]

    def memory(self, definitions: sparse.csr_array, known: Memory | None = None) -> tuple[Memory, np.ndarray]:
        """What is remembered, and the word of each row.

        A wrong word is, where it is marked or has the lemma of a trigger, of this text or of those `known`.
        """
        anchors, words = self._anchors[0], self.triggers.words
        placed = np.flatnonzero(anchors != NONE)
        right, kinds = np.searchsorted(self.rows, anchors[placed]), self._numbers(self.examples)[placed]
        others = words.only(is_meaningful(words) & (words.index != anchors[words.rows]))
        lemmas = self.profiles["lemma"]
        one_hot = np.eye(len(self.types), dtype=np.float32)
        triggers = lemmas[right].T @ one_hot[kinds]
        if known:
            triggers += known.profiles["lemma"].T @ (one_hot[known.type] * known.is_example[:, None])
        is_telling, counters = lemmas @ triggers > 0, self._anchors[1]
        marked = np.searchsorted(self.rows, counters[counters != NONE])
        is_telling[marked, self._numbers(self.counterexamples)[counters != NONE]] = True
        wrong, wrong_kinds = np.nonzero(is_telling & (self.labels == WRONG))
        rows, is_example = np.append(right, wrong), np.arange(len(right) + len(wrong)) < len(right)
        modifiers = marks(np.searchsorted(placed, others.rows), stems(others.lemma), len(rows)).sign()
        profiles = taken(self.profiles, rows) | {"modifiers": modifiers}
        return Memory.of(profiles, np.append(kinds, wrong_kinds), is_example, definitions), rows

    def _numbers(self, found: Found) -> np.ndarray:
        return np.array([self.types.index(mention.type) for _, mention in found], np.intp)
