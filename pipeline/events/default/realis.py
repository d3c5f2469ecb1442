"""The default extractor's realis: logistic regression for each value, which also hears the rule of `msep`."""

import numpy as np

from features import Column, feature
from features.matrix import FeatureMatrix
from learners.offset_logistic import OffsetLogistic
from pipeline.corpus.document import REALIS
from pipeline.events.alignment import Found
from pipeline.events.dataless import realis as rule
from pipeline.events.default.marked import realis_as_marked
from pipeline.events.default.mending import plus
from pipeline.events.examples import Question
from pipeline.events.realis.labels import with_realis
from pipeline.events.weights import Weights

UNTAUGHT = Weights({"ids": np.empty(0, np.uint64), "weights": np.empty((0, len(REALIS)), np.float32)}, {})


def learn(weights: Weights, question: Question) -> Weights:
    """From the mentions that have a realis."""
    rows = np.flatnonzero([mention.realis is not None for _, mention in question.found])
    features, values = _features(question).take(rows), np.array([question.found[row][1].realis for row in rows], str)
    offsets, learner = weights.scores(features), OffsetLogistic(variance=0.15)
    changes = [learner.fit(features.csr(), values == v, own).weights_ for v, own in zip(REALIS, offsets.T, strict=True)]
    return plus(weights, features.ids, np.column_stack(changes))


def predict(weights: Weights, question: Question) -> Found:
    found = with_realis(question.found, REALIS, weights.scores(_features(question)).argmax(axis=1))
    return realis_as_marked(found, weights.facts, question.tokens)


def _features(question: Question) -> FeatureMatrix:
    """The rule's answer is given four times, so that its weight is held back less than a word's."""
    ruled = Column.of([str(mention.realis) for _, mention in rule.predict(UNTAUGHT, question)])
    copies = (feature(f"rule {copy}", ruled) for copy in range(4))
    return question.features.beside(FeatureMatrix.from_features(len(ruled), copies))
