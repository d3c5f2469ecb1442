"""Realis by a linear SVM, nugget by nugget."""

from learners.svm import Svm
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples, Question
from pipeline.events.realis.labels import annotated, with_realis
from pipeline.events.weights import Weights


def fit(examples: Examples, *, cost: float) -> Weights:
    _, features, values, labels = annotated(examples)
    svm = Svm(seed=examples.seed, cost=cost).fit(features.csr(), labels)
    return Weights.of(features.ids[svm.columns_], svm.weights_, {"realis": values}, bias=svm.bias_)


def predict(weights: Weights, question: Question) -> Found:
    values = weights.facts["realis"]
    return with_realis(question.found, values, weights.scores(question.features).argmax(axis=1) if values else None)
