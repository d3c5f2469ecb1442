"""A trained system: a classifier for the slots that it has seen and, with a network, one for all the others."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from pipeline.events.weights import Weights
from pipeline.slots.classifier import deciding, fit_classifier, opinions, out_of_fold
from pipeline.slots.examples import Examples
from pipeline.slots.methods import entailing
from pipeline.slots.system import SEEN, UNSEEN, SlotSystem
from pipeline.slots.verdicts import SCHEMA

RELATION_FOLDS = 3
DIGITS = 4


@dataclass(frozen=True)
class Validator:
    classifiers: Mapping[str, Weights]  # the first that is trusted with a claim's slot decides

    @classmethod
    def fit(cls, system: SlotSystem, examples: Examples, seed: int, dev: Examples | None = None) -> Validator:
        examples, dev = usable(system, examples), dev and usable(system, dev)
        seen = {SEEN: fit_classifier(system.method, examples, system.settings, seed, dev)}
        return cls(seen | ({UNSEEN: fit_for_unseen(examples, system.settings, seed)} if system.network else {}))

    def verdicts(self, examples: Examples) -> pa.Table:
        """A claim that no classifier is trusted with is kept, whatever its score."""
        size = len(examples)
        scores, accepted, trusted = np.full(size, np.nan), np.ones(size, bool), np.zeros(size, bool)
        for classifier in self.classifiers.values():
            if (left := ~trusted).any():
                scores[left], accepted[left], trusted[left] = opinions(classifier, examples.only(left))
        score = pa.array(scores.round(DIGITS), from_pandas=True)
        return pa.table([examples.claims["id"], accepted | ~trusted, score, accepted, trusted], schema=SCHEMA)

    def save(self, folder: Path) -> None:
        for name, classifier in self.classifiers.items():
            (folder / name).mkdir()
            classifier.save(folder / name)

    @classmethod
    def load(cls, folder: Path) -> Validator:
        return cls({name: Weights.load(folder / name) for name in (SEEN, UNSEEN) if (folder / name).is_dir()})


def usable(system: SlotSystem, examples: Examples) -> Examples:
    return examples.only(examples.is_assessed & (examples.is_conservative | (not system.only_conservative)))


def fit_for_unseen(examples: Examples, settings: Mapping[str, Any], seed: int) -> Weights:
    """It is calibrated on each relation while that is left out, since it will be as unsure of a new one."""
    weights = entailing.fit(examples, settings, seed)
    leads = out_of_fold("entailing", examples, examples.folds_by_relation(RELATION_FOLDS, seed), settings, seed)
    decision = deciding(leads, examples.is_correct, tuned=True)
    return Weights(weights.arrays, {**weights.facts, "method": "entailing", **decision})
