"""The stage in which the network reads a shard's claims, once for all trainings and folds."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from learners.encoder.entailment import Entailment
from pipeline.encoders.hub import load_answerer
from pipeline.encoders.layer import packed
from pipeline.encoders.loading import prepare
from pipeline.runtime.parquet import read_table
from pipeline.slots.claims import Claim
from pipeline.slots.neural.questions import NEEDS, questions
from pipeline.slots.placing import read_pairs


def read(*, layers: Mapping[str, Path], claims: Path, encoder: Path, int8: bool, device: str, threads: int) -> pa.Table:
    """A column of vectors in half precision for each part of the network's reading."""
    if not (rows := [Claim(**row) for row in read_table(claims).to_pylist()]):
        return pa.table({})
    asked = list(questions(read_pairs(layers, claims, NEEDS), rows))
    parts = _network(encoder, encoder.stat().st_ctime_ns, prepare(device, threads), int8)(asked)
    return pa.table({name: packed(np.ascontiguousarray(vectors, np.float16)) for name, vectors in parts.items()})


@lru_cache(maxsize=1)
def _network(folder: Path, version: int, device: str, int8: bool) -> Entailment:
    """A process loads it once. `version` tells apart the networks that one folder has held."""
    model, tokenizer = load_answerer(folder)
    return Entailment(model.to(device), tokenizer, in_int8=int8)
