"""Nuggets as Illinois finds them: an SVM gives each predicate of the role layer a type, or none."""

import numpy as np

from features.columns import ranges
from learners.svm import Svm
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples, Question
from pipeline.events.nuggets.labels import Nugget, as_mentions, tagged_spans
from pipeline.events.nuggets.leads import with_leads
from pipeline.events.weights import Weights


def fit(examples: Examples, *, cost: float) -> Weights:
    """Of a nugget's predicates, the highest in the parse stands for it. The others are not learned from."""
    tokens, features = examples.tokens, examples.features
    is_predicate, heads = tokens.roleset != "", tokens.head
    types_at, is_example = {}, is_predicate.copy()
    for (first, last), names in tagged_spans(tokens, examples.gold).items():
        if predicates := [at for at in range(first, last + 1) if is_predicate[at]]:
            highest = min(predicates, key=lambda at: first <= heads[at] <= last)
            is_example[first : last + 1] = False
            is_example[highest], types_at[highest] = True, names
    rows = ranges(*examples.sentences.T)[0]
    rows = rows[is_example[rows]]
    types = sorted({types_at[at] for at in types_at.keys() & set(rows.tolist())})
    numbers = {names: number for number, names in enumerate(types, 1)}
    labels = np.array([numbers.get(types_at.get(at, ()), 0) for at in rows.tolist()], int)
    svm = Svm(seed=examples.seed, cost=cost).fit(features.take(rows).csr(), labels)
    return Weights.of(features.ids[svm.columns_], svm.weights_, {"predicate_types": types}, bias=svm.bias_)


def predict(weights: Weights, question: Question) -> Found:
    return as_mentions(_decode(weights, question)[0], weights.facts["predicate_types"], question.tokens, question.texts)


def propose(weights: Weights, question: Question, *, rejected: bool) -> Found:
    return with_leads(*_decode(weights, question), weights.facts["predicate_types"], question, rejected=rejected)


def _decode(weights: Weights, question: Question) -> tuple[list[Nugget], np.ndarray]:
    """The nuggets, and each token's scores less its best. One that is no predicate can only be outside."""
    rows, types = np.flatnonzero(question.tokens.roleset != ""), weights.facts["predicate_types"]
    totals = np.full((len(question.tokens), len(types) + 1), -np.inf)
    totals[:, 0] = 0
    if types:
        totals[rows] = weights.scores(question.features.take(rows))
    labels = totals.argmax(axis=1)
    nuggets = [(at, at, int(labels[at]) - 1) for at in np.flatnonzero(labels).tolist()]
    return nuggets, totals - totals.max(axis=1, keepdims=True)
