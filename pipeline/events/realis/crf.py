"""Realis as LTI2 decides it: a second CRF, over each document's nuggets in turn."""

from typing import Any

import numpy as np

from learners.crf import Crf, viterbi
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples, Question, documents_among
from pipeline.events.realis.labels import annotated, with_realis
from pipeline.events.weights import Weights


def fit(examples: Examples, **learner: Any) -> Weights:
    found, features, values, labels = annotated(examples)
    crf = Crf(seed=examples.seed, **learner).fit(features.csr(), labels, documents_among(found), np.zeros_like(labels))
    facts = {"realis": values, "errors": crf.errors_}
    return Weights.of(features.ids[crf.columns_], crf.weights_, facts, transitions=crf.transitions_)


def predict(weights: Weights, question: Question) -> Found:
    found, values, scores = question.found, weights.facts["realis"], weights.scores(question.features)
    labels = viterbi(scores, weights.arrays["transitions"], documents_among(found), np.zeros(len(found), int))
    return with_realis(found, values, labels if values else None)
