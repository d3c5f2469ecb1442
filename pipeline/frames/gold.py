"""FrameNet's targets and frame elements, laid over our own tokens."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features import Column, Tokens
from pipeline.annotation.reading import read_tokens
from pipeline.annotation.spans import covering, heads_of
from pipeline.frames import evidence
from pipeline.frames.framenet import EXAMPLES, TARGETS
from pipeline.runtime.parquet import read_table


@dataclass(frozen=True)
class Gold:
    tokens: Tokens
    targets: Tokens  # their heads
    is_one_word: np.ndarray
    frames: Column
    which: np.ndarray  # for each frame element, its target's number
    starts: np.ndarray
    stops: np.ndarray
    roles: Column

    @classmethod
    def read(cls, corpus: Path, layers: Mapping[str, Path], parts: Collection[str]) -> Self:
        table = read_table(corpus / TARGETS)
        doc_ids = [name for name in pc.unique(table["doc_id"]).to_pylist() if name.split()[0] in parts]
        table = table.filter(pc.is_in(table["doc_id"], pa.array(doc_ids, pa.string())))
        tokens = read_tokens(layers, evidence.COLUMNS, doc_ids)
        starts, stops = covering(tokens, *(table[name].to_pylist() for name in ("doc_id", "begin", "end")))
        table, starts, stops = table.filter(stops > starts), starts[stops > starts], stops[stops > starts]
        lists = table["elements"].combine_chunks()
        which = lists.value_parent_indices().to_numpy()
        roles, begins, ends = (field.to_pylist() for field in lists.flatten().flatten())
        spans = covering(tokens, table["doc_id"].take(which).to_pylist(), begins, ends)
        targets, frames = tokens.at(heads_of(tokens, starts, stops)), Column.of(table["frame"].to_pylist())
        return cls(tokens, targets, stops - starts == 1, frames, which, *spans, Column.of(roles))

    @property
    def is_example(self) -> np.ndarray:
        return self.targets.doc_id.test(lambda name: name.startswith(EXAMPLES))

    @property
    def annotated(self) -> np.ndarray:
        """The tokens of the sentences of full texts that have a target."""
        return np.isin(self.tokens.sentence, self.targets.sentence[~self.is_example])


def numbered(column: Column, names: list[str]) -> np.ndarray:
    """Each string's place among the names, or their number for one that is missing."""
    places = {name: place for place, name in enumerate(names)}
    return np.array([places.get(name, len(names)) for name in column.vocabulary.strings], np.int64)[column.codes]
