"""What one decision has learned, stored as JSON and plain arrays."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from features.matrix import FeatureMatrix

FACTS = "facts.json"


@dataclass(frozen=True, eq=False)
class Weights:
    """`arrays` holds feature `ids` and their `weights`, and whatever else the decoder takes. `facts` names labels."""

    arrays: dict[str, np.ndarray]
    facts: dict[str, Any]

    @classmethod
    def of(cls, ids: np.ndarray, weights: np.ndarray, facts: dict[str, Any], **arrays: np.ndarray) -> Weights:
        """Keep the features that weigh anything, in order of id."""
        kept = np.flatnonzero((weights != 0).reshape(len(ids), weights[:1].size).any(axis=1))
        kept = kept[np.argsort(ids[kept])]
        return cls({"ids": ids[kept], "weights": weights[kept].astype(np.float32), **arrays}, facts)

    def scores(self, features: FeatureMatrix) -> np.ndarray:
        return features.scores(self.arrays["ids"], self.arrays["weights"]) + self.arrays.get("bias", 0)

    def save(self, folder: Path) -> None:
        (folder / FACTS).write_text(json.dumps({"arrays": list(self.arrays), **self.facts}))
        for name, array in self.arrays.items():
            np.save(folder / f"{name}.npy", array, allow_pickle=False)

    @classmethod
    def load(cls, folder: Path) -> Weights:
        facts = json.loads((folder / FACTS).read_bytes())
        return cls({name: np.load(folder / f"{name}.npy", allow_pickle=False) for name in facts.pop("arrays")}, facts)
