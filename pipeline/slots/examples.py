"""Claims as the methods see them: columns, with their features and what a network read in them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Column, Feature
from features.matrix import FeatureMatrix
from pipeline.events.extraction import read_matrix
from pipeline.runtime.digests import digest
from pipeline.runtime.parquet import read_table
from pipeline.slots.claims import CLAIMS
from pipeline.slots.placing import relation_of


@dataclass(frozen=True, eq=False)
class Examples:
    claims: pa.Table
    matrix: FeatureMatrix
    reading: Mapping[str, np.ndarray]  # empty without a network

    @classmethod
    def load(cls, *, corpus: Path, matrix: Path, reading: Path | None = None) -> Examples:
        return cls(read_table(corpus / CLAIMS), read_matrix(matrix), _vectors(reading) if reading else {})

    def __len__(self) -> int:
        return len(self.claims)

    def column(self, name: str) -> Column:
        return Column.of(self.claims[name].to_pylist())

    @cached_property
    def slots(self) -> Column:
        return self.column("slot")

    @cached_property
    def relations(self) -> Column:
        return self.slots.map(relation_of)

    @property
    def is_conservative(self) -> np.ndarray:
        return self.claims["conservative"].to_numpy()

    @property
    def is_assessed(self) -> np.ndarray:
        return self.claims["correct"].is_valid().to_numpy()

    @property
    def is_correct(self) -> np.ndarray:
        return self.claims["correct"].fill_null(False).to_numpy()

    def only(self, wanted: np.ndarray) -> Examples:
        if wanted.all():
            return self
        reading = {name: vectors[wanted] for name, vectors in self.reading.items()}
        return Examples(self.claims.filter(wanted), self.matrix.take(np.flatnonzero(wanted)), reading)

    def copy_for(self, groups: Column) -> FeatureMatrix:
        """The features, and one that every claim has, under ids that only the claims of one group share."""
        rows = np.repeat(np.arange(len(self)), np.diff(self.matrix.indptr))
        own = Feature("group+feature", rows, [groups.take(rows), self.matrix.ids[self.matrix.indices]])
        return FeatureMatrix.from_features(len(self), [own, Feature("group", np.arange(len(self)), [groups])])

    def folds(self, count: int, seed: int) -> list[np.ndarray]:
        """The claims of each fold. The source documents are dealt in a seeded order that their ids alone decide."""
        return _dealt(self.column("source_id"), count, seed)

    def folds_by_relation(self, count: int, seed: int) -> list[np.ndarray]:
        return _dealt(self.relations, count, seed)

    def slot_groups(self, size: int) -> Iterator[np.ndarray]:
        """The claims of so many slots at a time, in alphabetical order."""
        slots = self.slots
        names = sorted(set(slots.to_list()))
        return (slots.isin(names[start : start + size]) for start in range(0, len(names), size))


def _dealt(names: Column, count: int, seed: int) -> list[np.ndarray]:
    order = sorted(set(names.to_list()), key=lambda name: digest([seed, name]))
    return [names.isin(order[number::count]) for number in range(count)]


def _vectors(reading: Path) -> dict[str, np.ndarray]:
    table = read_table(reading)
    columns = {name: table[name].combine_chunks() for name in table.column_names}
    return {name: np.frombuffer(each.buffers()[1], np.float16).reshape(len(each), -1) for name, each in columns.items()}
