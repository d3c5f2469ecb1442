"""Hoppers as Illinois makes them: an SVM decides each pair, and all that are linked share a hopper."""

import numpy as np
from scipy import sparse

from features.tokens import NONE
from learners.svm import Svm
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples, Question
from pipeline.events.hoppers.labels import cluster_numbers, edges_of, with_hoppers
from pipeline.events.weights import Weights


def fit(examples: Examples, *, cost: float) -> Weights:
    (antecedent, mention), clusters = edges_of(examples.everything), cluster_numbers(examples.everything)
    rows = np.flatnonzero((antecedent != NONE) & np.isin(mention, examples.mention_rows))
    linked = clusters[antecedent[rows]] == clusters[mention[rows]]
    svm = Svm(seed=examples.seed, cost=cost).fit(examples.features.take(rows).csr(), linked.astype(int), n_labels=2)
    return Weights.of(examples.features.ids[svm.columns_], svm.weights_, {}, bias=svm.bias_)


def predict(weights: Weights, question: Question) -> Found:
    from scipy.sparse.csgraph import connected_components

    antecedent, mention = edges_of(question.found)
    linked = (antecedent != NONE) & (weights.scores(question.features).argmax(axis=1) == 1)
    size = len(question.found)
    links = sparse.csr_array((np.ones(linked.sum()), (antecedent[linked], mention[linked])), shape=(size, size))
    return with_hoppers(question.found, connected_components(links, directed=False)[1])
