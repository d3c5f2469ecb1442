"""The Illinois method: an SVM for each slot, and perhaps a second one over the leads of all the first."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from features import Column
from learners.svm import Svm
from pipeline.events.weights import Weights
from pipeline.slots.examples import Examples

STACKING_FOLDS = 3


def units(examples: Examples) -> Column:
    return examples.slots


def fit(examples: Examples, settings: Mapping[str, Any], seed: int) -> Weights:
    slots = sorted(set(examples.slots.to_list()))
    first = _first_stage(examples, slots, settings["cost"], seed)
    if not settings["second_stage"]:
        return first
    unbiased = np.zeros((len(examples), len(slots)))
    for held in examples.folds(STACKING_FOLDS, seed):
        unbiased[held] = _all_leads(
            _first_stage(examples.only(~held), slots, settings["cost"], seed), examples.only(held)
        )
    second = np.zeros((len(slots), len(slots) + 1), np.float32)
    for row, slot in zip(second, slots, strict=True):
        own = examples.slots == slot
        columns, weights, row[-1] = hyperplane(sparse.csr_array(unbiased[own]), examples.is_correct[own], 1.0, seed)
        row[columns] = weights
    return Weights(first.arrays | {"second_stage": second}, first.facts)


def leads(weights: Weights, examples: Examples) -> np.ndarray:
    if "second_stage" not in weights.arrays:
        return weights.scores(examples.copy_for(examples.slots))
    second = np.zeros((len(examples), len(weights.facts["slots"]) + 1))
    for slot, row in zip(weights.facts["slots"], weights.arrays["second_stage"], strict=True):
        second[examples.slots == slot] = row
    return (_all_leads(weights, examples) * second[:, :-1]).sum(axis=1) + second[:, -1]


def hyperplane(
    features: sparse.csr_array, correct: np.ndarray, cost: float, seed: int
) -> tuple[np.ndarray, np.ndarray, float]:
    """The columns that an SVM weighs, their weights and its bias. With one class alone, the bias says which."""
    machine = Svm(cost=cost, seed=seed).fit(features, correct.astype(int), 2)
    bias = float(machine.bias_[1]) if machine.weights_.any() else float(np.sign(machine.bias_[1] - machine.bias_[0]))
    return machine.columns_, machine.weights_[:, 1], bias


def _first_stage(examples: Examples, slots: list[str], cost: float, seed: int) -> Weights:
    """No two slots share an id, so one vector holds all their weights."""
    copies = examples.copy_for(examples.slots)
    features, weights = copies.csr(), np.zeros(len(copies.ids), np.float32)
    for slot in slots:
        if len(own := np.flatnonzero(examples.slots == slot)):
            columns, found, bias = hyperplane(features[own], examples.is_correct[own], cost, seed)
            weights[columns] = found
            weights[copies.indices[copies.indptr[own[0] + 1] - 1]] += bias  # on the feature that all its claims have
    return Weights.of(copies.ids, weights, {"slots": slots})


def _all_leads(first: Weights, examples: Examples) -> np.ndarray:
    """What each slot's classifier says of each claim, as if it were of that slot."""
    everywhere = np.zeros(len(examples), np.intp)
    found = [first.scores(examples.copy_for(Column.of([slot]).take(everywhere))) for slot in first.facts["slots"]]
    return np.reshape(found, (len(found), len(examples))).T
