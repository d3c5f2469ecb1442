"""A method's weights, with what turns its leads into decisions: a calibration, a cut, and where it is trusted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from learners.calibration import Calibration
from pipeline.events.weights import Weights
from pipeline.slots import cut_offs
from pipeline.slots.examples import Examples
from pipeline.slots.system import method_module

FOLDS = 5


class Opinions(NamedTuple):
    scores: np.ndarray  # the probability of being correct; NaN where the slot has no classifier
    accepted: np.ndarray
    trusted: np.ndarray  # whether the slot's classifier passed the cut-offs


def fit_classifier(
    method: str, examples: Examples, settings: Mapping[str, Any], seed: int, dev: Examples | None
) -> Weights:
    """All but the weights is set on `dev`, or else on each of the examples while its fold is left out."""
    module = import_module(method_module(method))
    weights, counts = module.fit(examples, settings, seed), Counter(module.units(examples).to_list())
    held = dev.only(module.units(dev).isin(counts)) if dev else examples
    leads = module.leads(weights, held) if dev else out_of_fold(method, held, held.folds(FOLDS, seed), settings, seed)
    decision = deciding(leads, held.is_correct, tuned=settings["tuned_cut"])
    trial = module.units(held), leads >= decision["cut"], held.is_correct
    records = cut_offs.records(counts, *trial)
    sweep = cut_offs.sweep(settings["cut_offs"], records, *trial)
    caution = {"records": records, "sweep": sweep, "trusted": cut_offs.passing(records, *sweep[0][:2])}
    return Weights(weights.arrays, {**weights.facts, "method": method, **decision, **caution})


def out_of_fold(
    method: str, examples: Examples, folds: Iterable[np.ndarray], settings: Mapping[str, Any], seed: int
) -> np.ndarray:
    module, leads = import_module(method_module(method)), np.zeros(len(examples))
    for held in filter(np.any, folds):
        leads[held] = module.leads(module.fit(examples.only(~held), settings, seed), examples.only(held))
    return leads


def deciding(leads: np.ndarray, correct: np.ndarray, *, tuned: bool) -> dict[str, Any]:
    """A `tuned` cut is the one with the best F1."""
    calibration = Calibration.fit(leads, correct)
    cut = calibration.best_cut(leads, correct, int(correct.sum())) if tuned and leads.any() else 0.0
    return {"calibration": asdict(calibration), "cut": cut}


def opinions(classifier: Weights, examples: Examples) -> Opinions:
    """A classifier that has no records is for every slot."""
    module, facts = import_module(method_module(classifier.facts["method"])), classifier.facts
    leads = module.leads(classifier, examples)
    known = trusted = np.ones(len(examples), bool)
    if "records" in facts:
        known, trusted = (module.units(examples).isin(facts[name]) for name in ("records", "trusted"))
    scores = np.where(known, Calibration(**facts["calibration"])(leads), np.nan)
    return Opinions(scores, (leads >= facts["cut"]) | ~known, trusted)
