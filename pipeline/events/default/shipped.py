"""The files of the shipped weights: each part is one archive of arrays, with its facts as JSON."""

import json
from pathlib import Path

import numpy as np

from pipeline.events.weights import Weights


def save(weights: Weights, stem: Path) -> None:
    halved = {name: a.astype(np.float16) if a.dtype.kind == "f" else a for name, a in weights.arrays.items()}
    np.savez_compressed(stem.with_suffix(".npz"), allow_pickle=False, **halved)
    stem.with_suffix(".json").write_text(json.dumps(weights.facts, indent=1) + "\n")


def load(stem: Path) -> Weights:
    with np.load(stem.with_suffix(".npz"), allow_pickle=False) as stored:
        arrays = {name: a.astype(np.float32) if a.dtype.kind == "f" else a for name, a in stored.items()}
    return Weights(arrays, json.loads(stem.with_suffix(".json").read_bytes()))
