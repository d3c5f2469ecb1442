"""The two arguments of a claim, and the ways from one to the other: along the text and along the parse."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.columns import Column, Vocabulary, running_count
from features.mentions import Mentions, Pairs
from features.tokens import NONE, Tokens

SUBJECT, FILLER = "subject", "filler"
DEPTH = 12  # of the governors that are followed from an argument
REACH = 40  # of the tokens after the first argument that count as lying between the two


@dataclass(frozen=True, eq=False)
class Relation:
    """A claim is a pair of mentions, whose types say which is the subject and which the filler."""

    pairs: Pairs

    def __len__(self) -> int:
        return len(self.pairs)

    @cached_property
    def subject_first(self) -> np.ndarray:
        return self.pairs.antecedent.type == SUBJECT

    @cached_property
    def arguments(self) -> dict[str, Mentions]:
        earlier, later = self.pairs.antecedent, self.pairs.mention
        return {
            SUBJECT: earlier.at(np.where(self.subject_first, earlier.index, later.index)),
            FILLER: earlier.at(np.where(self.subject_first, later.index, earlier.index)),
        }

    @cached_property
    def gap(self) -> np.ndarray:
        """How many tokens lie between the arguments. It is negative where they overlap, or one covers no token."""
        last, first = self.pairs.antecedent.last, self.pairs.mention.first
        return np.where(last.exists & first.exists, first.index - last.index - 1, -1)

    @cached_property
    def between(self) -> Tokens:
        last = self.pairs.antecedent.last
        return last.between(last.index + 1, last.index + 1 + np.minimum(self.gap, REACH))

    def count(self, tokens: Tokens, wanted: np.ndarray) -> np.ndarray:
        """For each claim, how many of its tokens are wanted."""
        return np.bincount(tokens.rows[wanted], minlength=len(self))

    def joined(self, column: Column) -> Column:
        """The several strings of each claim as one."""
        assert column.owner is not None
        bounds = np.searchsorted(column.owner, np.arange(len(self) + 1))
        strings = pa.array(column.vocabulary.strings, pa.string()).take(column.codes)
        whole = pc.binary_join(pa.ListArray.from_arrays(bounds, strings), " ").dictionary_encode()
        return Column(whole.indices.to_numpy().astype(np.intp), Vocabulary(whole.dictionary.to_pylist()))

    @cached_property
    def path(self) -> Path:
        return Path.between(*(each.head for each in self.arguments.values()))

    @cached_property
    def short_path(self) -> Path:
        """Each member of a list takes the place of the first, so that all of them have one path."""
        heads = [each.head for each in self.arguments.values()]
        firsts = [_first_conjunct(head) for head in heads]
        apart = firsts[0].index != firsts[1].index
        return Path.between(*(a.at(np.where(apart, b.index, a.index)) for a, b in zip(heads, firsts, strict=True)))


@dataclass(frozen=True, eq=False)
class Path:
    """The tokens of the parse from each subject up to the top, and down to its filler, both of these included.

    Arguments in two sentences meet nowhere, and their path passes through both roots.
    """

    tokens: Tokens
    slope: np.ndarray  # of each token: 1 on the way up, 0 at the top and -1 on the way down
    place: np.ndarray  # of each token on its path, from 0
    length: np.ndarray  # of each path, in tokens

    @classmethod
    def between(cls, start: Tokens, end: Tokens) -> Path:
        up, down = _governors(start), _governors(end)[:, ::-1]
        shared = up[:, :, None] == down[:, None, :]
        is_common = shared.any(axis=2)
        is_top = is_common & (is_common.cumsum(axis=1) == 1)
        index = np.hstack([up, down])
        on_path = np.hstack([~is_common | is_top, ~shared.any(axis=1)]) & (index != NONE)
        slope = np.hstack([1 - is_top, np.full(down.shape, -1)])
        rows = np.nonzero(on_path)[0]
        return cls(Tokens(start.table, index[on_path], rows), slope[on_path], running_count(rows), on_path.sum(axis=1))

    @cached_property
    def is_inner(self) -> np.ndarray:
        return (self.place > 0) & (self.place < self.length[self.tokens.rows] - 1)

    @cached_property
    def steps(self) -> Column:
        """Each token's relation with the direction in which the path takes it."""
        relation = self.tokens.relation
        return relation.map("{}>".format).where(self.slope > 0, relation.map("<{}".format).where(self.slope < 0, "^"))

    def shifted(self, column: Column, distance: int) -> Column:
        """The strings so many tokens further along the path."""
        place = self.place + distance
        is_there = (place >= 0) & (place < self.length[self.tokens.rows])
        return column.take(np.arange(len(place)) + distance * is_there, column.owner).where(is_there)


def _governors(tokens: Tokens) -> np.ndarray:
    """A row for each token: itself, its governor, and so on."""
    levels = [tokens.index]
    for _ in range(DEPTH):
        levels.append(tokens.at(levels[-1]).head)
    return np.column_stack(levels)


def _first_conjunct(tokens: Tokens) -> Tokens:
    for _ in range(DEPTH):
        tokens = tokens.at(np.where(tokens.relation == "conj", tokens.head, tokens.index))
    return tokens
