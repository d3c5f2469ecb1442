"""The default extractor's hoppers: each mention joins its likeliest antecedent of the same type, if that is likely."""

import numpy as np

from features import Column
from features.tokens import NONE
from learners.offset_logistic import OffsetLogistic
from pipeline.events.alignment import Found
from pipeline.events.default.mending import plus
from pipeline.events.examples import Question
from pipeline.events.hoppers.labels import cluster_numbers, edges_of, with_hoppers
from pipeline.events.weights import Weights

CUT = -0.5  # a log-odds. The coreference scores forgive a wrong link more readily than a missed one


def learn(weights: Weights, question: Question) -> Weights:
    """From the pairs whose mentions both have a hopper."""
    rows, antecedent, mention = _pairs(question.found)
    clusters, is_known = cluster_numbers(question.found), np.array([bool(m.hopper) for _, m in question.found], bool)
    known = is_known[antecedent] & is_known[mention]
    features, linked = question.features.take(rows[known]), (clusters[antecedent] == clusters[mention])[known]
    learner = OffsetLogistic(variance=0.1).fit(features.csr(), linked, weights.scores(features))
    return plus(weights, features.ids, learner.weights_)


def predict(weights: Weights, question: Question) -> Found:
    rows, antecedent, mention = _pairs(question.found)
    odds, clusters = weights.scores(question.features.take(rows)), np.arange(len(question.found))
    links = np.flatnonzero(odds >= CUT)
    for link in links[np.lexsort((odds[links], mention[links]))].tolist():  # a mention's best comes last
        clusters[mention[link]] = clusters[antecedent[link]]
    return with_hoppers(question.found, clusters)


def _pairs(found: Found) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows of the edges between mentions of one type, with their antecedents and mentions."""
    antecedent, mention = edges_of(found)
    types = Column.of([each.type for _, each in found]).codes
    rows = np.flatnonzero((antecedent != NONE) & (types[antecedent] == types[mention]))
    return rows, antecedent[rows], mention[rows]
