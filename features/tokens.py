"""Tokens as families see them: whole columns, and moves along the sentence and the parse."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.columns import Column, Vocabulary, ranges

NONE = -1
"""The index of a token that is not there. Its strings are empty, its lists too, and its numbers are 0."""


class Lists(NamedTuple):
    offsets: np.ndarray
    values: Any  # a Column, or an array of numbers


class TokenTable:
    """The columns of some documents' tokens, each with one more row at the end, which `NONE` indexes."""

    def __init__(self, table: pa.Table) -> None:
        self.arrow = table
        self._columns: dict[str, Column | Lists | np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.arrow)

    def __getitem__(self, name: str) -> Any:
        if name not in self._columns:
            if name not in self.arrow.column_names:
                raise AttributeError(f'Tokens have no column "{name}" here. Is it listed in the family\'s `needs`?')
            self._columns[name] = _convert(self.arrow[name].combine_chunks())
        return self._columns[name]

    @cached_property
    def sentence(self) -> np.ndarray:
        return np.append(np.cumsum(self["starts_sentence"][:-1]) - 1, NONE)

    @cached_property
    def document(self) -> np.ndarray:
        return np.append(np.cumsum(np.diff(self["doc_id"].codes[:-1], prepend=-1) != 0) - 1, NONE)

    @cached_property
    def sentence_bounds(self) -> np.ndarray:
        """The first row of each sentence, and the number of rows."""
        return np.append(np.flatnonzero(self["starts_sentence"]), len(self))

    @cached_property
    def document_bounds(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self.document, prepend=NONE)) if len(self) else np.zeros(1, np.intp)

    @cached_property
    def head(self) -> np.ndarray:
        return np.where(self["head"] == 0, NONE, np.arange(len(self) + 1) + self["head"])

    @cached_property
    def children(self) -> Lists:
        order = np.argsort(self.head, kind="stable")
        return Lists(np.searchsorted(self.head[order], np.arange(len(self) + 2)), order)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Some tokens, one for each row that is being described. An annotation column is an attribute: `tokens.lemma`.

    After a move to several tokens a row, such as `children`, `owner` says which row each token describes.
    """

    table: TokenTable
    index: np.ndarray
    owner: np.ndarray | None = None

    @classmethod
    def of(cls, table: pa.Table) -> Tokens:
        return cls(TokenTable(table), np.arange(len(table)))

    def __len__(self) -> int:
        return len(self.index)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "table":
            raise AttributeError(name)
        column = self.table[name]
        if isinstance(column, Lists):
            members, owner = self._members(column)
            return column.values.take(members, owner) if isinstance(column.values, Column) else column.values[members]
        return column.take(self.index, self.owner) if isinstance(column, Column) else column[self.index]

    @property
    def everything(self) -> Tokens:
        """All the tokens of these documents, for work whose result `tokens.index` then picks from."""
        return Tokens(self.table, np.arange(len(self.table)))

    @property
    def rows(self) -> np.ndarray:
        """The row that each token describes."""
        return np.arange(len(self)) if self.owner is None else self.owner

    @property
    def exists(self) -> np.ndarray:
        return self.index != NONE

    @property
    def sentence(self) -> np.ndarray:
        """Numbers that rise by one with each sentence. Only their differences mean anything."""
        return self.table.sentence[self.index]

    @property
    def document(self) -> np.ndarray:
        return self.table.document[self.index]

    @property
    def sentence_in_document(self) -> np.ndarray:
        return np.where(self.exists, self.sentence - self.at(self.table.document_bounds[self.document]).sentence, 0)

    @property
    def head(self) -> np.ndarray:
        """The index of the governor, for `at`. A root has none."""
        return self.table.head[self.index]

    def at(self, index: np.ndarray) -> Tokens:
        """Other tokens in place of these, describing the same rows."""
        return Tokens(self.table, index, self.owner)

    def shift(self, distance: int | np.ndarray) -> Tokens:
        """The tokens so many places on, within the sentence."""
        return self._in_sentence(np.clip(self.index + distance, NONE, len(self.table)))

    def before(self, wanted: np.ndarray) -> Tokens:
        """The nearest earlier token of the sentence where `wanted`, a mask over `everything`, holds."""
        found = np.append(np.flatnonzero(wanted), NONE)
        return self._in_sentence(found[np.searchsorted(found[:-1], self.index) - 1])

    def after(self, wanted: np.ndarray) -> Tokens:
        found = np.append(np.flatnonzero(wanted), NONE)
        return self._in_sentence(found[np.searchsorted(found[:-1], self.index, side="right")])

    def nearest(self, wanted: np.ndarray) -> Tokens:
        """The nearer of `before` and `after`, and the earlier of two that are as near."""
        before, after = self.before(wanted), self.after(wanted)
        after_wins = after.exists & (~before.exists | (after.index - self.index < self.index - before.index))
        return self.at(np.where(after_wins, after.index, before.index))

    @property
    def children(self) -> Tokens:
        members, owner = self._members(self.table.children)
        return Tokens(self.table, self.table.children.values[members], owner)

    def follow(self, column: str) -> Tokens:
        """The tokens that a column of lists of distances points to, such as `arguments`."""
        lists = self.table[column]
        members, which = Tokens(self.table, self.index)._members(lists)
        return Tokens(self.table, self.index[which] + lists.values[members], self.rows[which])

    def child(self, *relations: str) -> Tokens:
        """The last dependent that has one of these relations."""
        dependents = np.flatnonzero(self.everything.relation.isin(relations) & (self.everything.head != NONE))
        found = np.full(len(self.table) + 1, NONE)
        np.maximum.at(found, self.table.head[dependents], dependents)
        return self.at(found[self.index])

    def between(self, starts: np.ndarray, stops: np.ndarray) -> Tokens:
        """For each of these tokens, all those from a start up to a stop."""
        members, which = ranges(starts, stops)
        return Tokens(self.table, members, self.rows[which])

    def only(self, wanted: np.ndarray) -> Tokens:
        """Leave out the tokens where `wanted` does not hold."""
        return Tokens(self.table, self.index[wanted], self.rows[wanted])

    def having(self, column: str, strings: Collection[str]) -> np.ndarray:
        """Where a column of lists holds one of these strings."""
        lists, found = self.table[column], np.zeros(len(self.table) + 1, bool)
        found[np.searchsorted(lists.offsets, np.flatnonzero(lists.values.isin(strings)[:-1]), side="right") - 1] = True
        return found[self.index]

    def _members(self, lists: Lists) -> tuple[np.ndarray, np.ndarray]:
        rows = np.where(self.exists, self.index, len(self.table))
        members, which = ranges(lists.offsets[rows], lists.offsets[rows + 1])
        return members, self.rows[which]

    def _in_sentence(self, index: np.ndarray) -> Tokens:
        return self.at(np.where(self.exists & (self.table.sentence[index] == self.sentence), index, NONE))


def _convert(array: pa.Array) -> Column | Lists | np.ndarray:
    if pa.types.is_list(array.type):
        sizes = pc.list_value_length(array).fill_null(0).to_numpy()
        return Lists(np.concatenate([[0], sizes, [0]]).cumsum(), _convert(array.flatten()))
    if pa.types.is_dictionary(array.type):
        strings = array.dictionary.to_pylist()
        if pa.types.is_binary(array.type.value_type):  # packed vectors, as strings so that any column's methods work
            strings = [packed.decode("latin-1") for packed in strings]
        strings.append("")
        codes = array.indices.fill_null(len(strings) - 1).to_numpy()
        return Column(np.append(codes, len(strings) - 1), Vocabulary(strings))
    values = array.to_numpy(zero_copy_only=False)
    return np.append(values, np.zeros(1, values.dtype))
