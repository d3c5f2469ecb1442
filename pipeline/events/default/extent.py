"""How far a trigger reaches on each side of its main word, as the marked triggers do."""

import numpy as np

from features import Mentions, Tokens, feature
from features.matrix import FeatureMatrix
from learners.offset_logistic import OffsetLogistic
from pipeline.events.default.marking import anchors_of
from pipeline.events.default.mending import plus
from pipeline.events.weights import Weights

REACH = 4
STEPS = np.array([*range(-1, -REACH - 1, -1), *range(1, REACH + 1)])
PRIOR = -1.0  # the log-odds that a neighbour belongs, for each step away


def learn(weights: Weights, triggers: Mentions) -> Weights:
    anchors = triggers.table.tokens.at(anchors_of(triggers))
    neighbours, features, prior = _neighbours(anchors)
    first, last = (each.repeat(len(STEPS)) for each in (triggers.table.first, triggers.table.last))
    belongs = (first <= neighbours.index) & (neighbours.index <= last)
    offsets = prior + weights.scores(features)
    learner = OffsetLogistic(variance=2).fit(features.csr(), belongs, offsets, importance=neighbours.exists)
    return plus(weights, features.ids, learner.weights_)


def extents(weights: Weights, anchors: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """The first and last token of each trigger: on each side, the stretch with the most words expected right."""
    neighbours, features, prior = _neighbours(anchors)
    gains = np.where(neighbours.exists, np.tanh((prior + weights.scores(features)) / 2), -REACH)
    left, right = np.pad(gains.reshape(-1, 2, REACH), ((0, 0), (0, 0), (1, 0))).cumsum(axis=2).argmax(axis=2).T
    return anchors.index - left, anchors.index + right


def _neighbours(anchors: Tokens) -> tuple[Tokens, FeatureMatrix, np.ndarray]:
    anchor, step = anchors.at(anchors.index.repeat(len(STEPS))), np.tile(STEPS, len(anchors))
    word = anchor.shift(step)
    is_after, is_child, governor = step > 0, word.head == anchor.index, word.at(word.head)
    is_below = governor.exists & (governor.head == anchor.index)
    features = [
        feature("step", step),
        feature("step+tag", step, word.tag, anchor.tag.prefix(2)),
        feature("relation", is_after, is_child, word.relation),
        feature("relation+lemma", is_child, word.relation, anchor.lemma),
        feature("word", is_after, word.lemma),
        feature("words", is_after, word.lemma, anchor.lemma),
        feature("below", governor.lemma, anchor.lemma, where=is_below),
    ]
    return word, FeatureMatrix.from_features(len(word), features), PRIOR * np.abs(step)
