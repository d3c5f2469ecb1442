"""Structured event vectors: a block for each slot, side by side."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from features.mentions import Mentions
from features.semantics import SLOTS
from pipeline.events.dataless.slots import slots_of
from pipeline.events.dataless.spaces import embed, unit, with_senses

BASIC = {"action": 1.0, "subject": 0.05, "object": 0.05, "place": 0.02, "time": 0.02, "clause": 0.1}
SHARES = {"basic": BASIC, "augmented": BASIC | {f"action+{slot}": 0.05 for slot in SLOTS}}
"""Each block's squared length, before the whole is scaled to unit length."""
BATCH = 1024  # events whose vectors are held at once
DENSE_UP_TO = 1024  # dimensions


class Block(NamedTuple):
    vectors: sparse.csr_array
    filled: np.ndarray  # 1 or 0 for an event, and for a mean the share of its events that have the block


Vectors = dict[str, Block]


@dataclass(frozen=True, eq=False)
class Events:
    """Some mentions as a bag of words for each block, and the vectors of those words."""

    bags: Mapping[str, sparse.csr_array]
    words: sparse.csr_array

    @classmethod
    def of(cls, mentions: Mentions, space: str, kind: str, sense: float = 0) -> Events:
        slots, tokens = slots_of(mentions), mentions.table.tokens
        used = np.unique(np.concatenate([marks.indices for marks in slots.values()]))
        words, rows = embed(tokens.at(used), space)
        if sense:
            words, rows = with_senses(tokens.at(used), words, rows, sense)
        word_of = sparse.csr_array((np.ones(len(used), np.float32), (used, rows)), (len(tokens), words.shape[0]))
        bags = {name: marks @ word_of for name, marks in slots.items()}
        for slot in SLOTS:
            bags[f"action+{slot}"] = bags[slot] + bags["action"].multiply(_is_filled(bags[slot])[:, None]).tocsr()
        return cls({name: bags[name] for name in SHARES[kind]}, words)

    def vectors(self, rows: slice | np.ndarray = slice(None)) -> Vectors:
        bags = {name: bag[rows] for name, bag in self.bags.items()}
        return {name: Block(unit(bag @ self.words), _is_filled(bag)) for name, bag in bags.items()}


def means(vectors: Vectors, groups: np.ndarray) -> Vectors:
    """The mean vector of each group, which are numbered from 0."""
    weights = (1 / np.bincount(groups)[groups]).astype(np.float32)
    mean = sparse.csr_array((weights, (groups, np.arange(len(groups)))))
    return {name: Block(mean @ block.vectors, mean @ block.filled) for name, block in vectors.items()}


def average_terms(vectors: Vectors) -> dict[str, float]:
    """For each block, the mean product of two different events that have it."""
    found = {}
    for name, block in vectors.items():
        size, total = float(block.filled.sum()), block.vectors.sum(axis=0, dtype=float)
        found[name] = max(float(total @ total) - size, 0) / (size * (size - 1)) if size > 1 else 0.0
    return found


def products(first: Vectors, second: Vectors, averages: Mapping[str, float]) -> np.ndarray:
    """Of each vector with each, which for two events is their cosine. A missing block adds its average term."""
    shares = {name: SHARES["augmented"][name] for name in first}
    total = sum(
        share * (_dot(first[name].vectors, second[name].vectors) + averages[name] * _missing(first[name], second[name]))
        for name, share in shares.items()
    )
    return np.asarray(total) / sum(shares.values())


def _missing(first: Block, second: Block) -> np.ndarray:
    return 1 - np.outer(first.filled, second.filled)


def _dot(first: sparse.csr_array, second: sparse.csr_array) -> np.ndarray:
    """A matrix is only as wide as its own words need."""
    width = min(first.shape[1], second.shape[1])
    first, second = (each if each.shape[1] == width else each[:, :width] for each in (first, second))
    return first.toarray() @ second.toarray().T if width <= DENSE_UP_TO else (first @ second.T).toarray()


def _is_filled(bag: sparse.csr_array) -> np.ndarray:
    return (bag.sum(axis=1) > 0).astype(np.float32)
