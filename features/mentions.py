"""Event mentions, and pairs of them, as families see them."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from features.columns import Column, ranges
from features.tokens import NONE, Tokens

MAX_ANTECEDENTS = 250  # the nearest ones, so that work grows in step with a document. TAC's have fewer mentions
PART_EDGES = 100_000  # whose features are computed at once, which bounds the memory


@dataclass(frozen=True, eq=False)
class MentionTable:
    """Mentions in text order, document by document. Each array has a value for every mention."""

    tokens: Tokens
    document: np.ndarray  # any numbers that tell the documents apart and never fall
    first: np.ndarray  # token indices. A mention that covers no token has NONE
    last: np.ndarray
    type: Column
    realis: Column  # empty where it is not known, or is being decided

    @cached_property
    def head(self) -> np.ndarray:
        """The first token whose governor lies outside the mention."""
        members, owner = ranges(self.first, np.where(self.first == NONE, NONE, self.last + 1))
        governor = self.tokens.at(members).head
        outside = (governor < self.first[owner]) | (governor > self.last[owner])
        head = self.last.copy()
        np.minimum.at(head, owner[outside], members[outside])
        return head

    @cached_property
    def position(self) -> np.ndarray:
        return np.arange(len(self.document)) - np.searchsorted(self.document, self.document)


@dataclass(frozen=True, eq=False)
class Mentions:
    """Some mentions, one for each row that is being described."""

    table: MentionTable
    index: np.ndarray

    @classmethod
    def of(cls, table: MentionTable) -> Mentions:
        return cls(table, np.arange(len(table.document)))

    def __len__(self) -> int:
        return len(self.index)

    @property
    def everything(self) -> Mentions:
        """All the mentions of these documents, for work whose result `mentions.index` then picks from."""
        return Mentions.of(self.table)

    @property
    def head(self) -> Tokens:
        return self.table.tokens.at(self.table.head[self.index])

    @property
    def first(self) -> Tokens:
        return self.table.tokens.at(self.table.first[self.index])

    @property
    def last(self) -> Tokens:
        return self.table.tokens.at(self.table.last[self.index])

    @property
    def words(self) -> Tokens:
        """Every token of each mention."""
        return self.first.between(self.first.index, np.where(self.first.exists, self.last.index + 1, NONE))

    @property
    def type(self) -> Column:
        return self.table.type.take(self.index)

    @property
    def realis(self) -> Column:
        return self.table.realis.take(self.index)

    @property
    def position(self) -> np.ndarray:
        """How many mentions of its document come before each."""
        return self.table.position[self.index]

    def at(self, index: np.ndarray) -> Mentions:
        return replace(self, index=index)


@dataclass(frozen=True, eq=False)
class Pairs:
    """A mention and an earlier one of its document, for each row that is being described."""

    mention: Mentions
    antecedent: Mentions

    def __len__(self) -> int:
        return len(self.mention)


def candidate_edges(document: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The antecedent and the mention of each edge. A mention's first edge is to the root, which is NONE."""
    mentions = np.arange(len(document))
    earliest = np.maximum(np.searchsorted(document, document), mentions - MAX_ANTECEDENTS)
    antecedent, mention = ranges(earliest - 1, mentions)
    return np.where(antecedent < earliest[mention], NONE, antecedent), mention


class Edges:
    """The choices of an antecedent tree, one a row."""

    def __init__(self, mentions: Mentions) -> None:
        antecedent, mention = candidate_edges(mentions.table.document)
        self.mentions = mentions
        self.root_rows, self.pair_rows = np.flatnonzero(antecedent == NONE), np.flatnonzero(antecedent != NONE)
        self.pairs = Pairs(mentions.at(mention[self.pair_rows]), mentions.at(antecedent[self.pair_rows]))

    def __len__(self) -> int:
        return len(self.root_rows) + len(self.pair_rows)


def in_parts(edges: Edges) -> Iterator[Edges]:
    """The edges of a run of mentions at a time. Families still see the whole document."""
    bounds = np.append(edges.root_rows, len(edges))
    cuts = np.flatnonzero(np.diff(edges.root_rows // PART_EDGES)) + 1
    for first, stop in zip([0, *cuts], [*cuts, len(edges.root_rows)], strict=True):
        part, own, pairs = copy(edges), slice(first, stop), slice(bounds[first] - first, bounds[stop] - stop)
        part.root_rows, part.pair_rows = edges.root_rows[own] - bounds[first], edges.pair_rows[pairs] - bounds[first]
        part.mentions = edges.mentions.at(edges.mentions.index[own])
        part.pairs = Pairs(*(side.at(side.index[pairs]) for side in (edges.pairs.mention, edges.pairs.antecedent)))
        yield part
