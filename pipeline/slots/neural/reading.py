"""The stage in which the network reads a shard's claims, once for all trainings and folds."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from pipeline.encoders.vectors import packed
from pipeline.runtime.parquet import read_table
from pipeline.slots.claims import Claim
from pipeline.slots.neural.questions import NEEDS, questions
from pipeline.slots.placing import read_pairs

if TYPE_CHECKING:
    from learners.encoder.entailment import Entailment


def read(*, layers: Mapping[str, Path], claims: Path, encoder: Path, int8: bool, device: str, threads: int) -> pa.Table:
    """A column of vectors in half precision for each part of the network's reading."""
    from pipeline.encoders.loading import prepare

    if not (rows := [Claim(**row) for row in read_table(claims).to_pylist()]):
        return pa.table({})
    asked = list(questions(read_pairs(layers, claims, NEEDS), rows))
    parts = _network(encoder, encoder.stat().st_ctime_ns, prepare(device, threads), int8)(asked)
    return pa.table({name: packed(np.ascontiguousarray(vectors, np.float16)) for name, vectors in parts.items()})


@lru_cache(maxsize=1)
def _network(folder: Path, version: int, device: str, int8: bool) -> Entailment:
    """A process loads it once. `version` tells apart the networks that one folder has held."""
    from learners.encoder.entailment import Entailment
    from pipeline.slots.neural.fetching import load

    model, tokenizer = load(folder)
    return Entailment(model.to(device), tokenizer, in_int8=int8)
