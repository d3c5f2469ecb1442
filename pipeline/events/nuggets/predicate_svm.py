"""Nuggets as Illinois finds them: an SVM gives each predicate of the role layer a type, or none."""

import numpy as np

from features.columns import ranges
from learners.svm import Svm
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples, Question
from pipeline.events.nuggets.labels import as_mentions, tagged_spans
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
    rows, types = np.flatnonzero(question.tokens.roleset != ""), weights.facts["predicate_types"]
    labels = weights.scores(question.features.take(rows)).argmax(axis=1) if types else np.zeros(len(rows), int)
    nuggets = [(at, at, label - 1) for at, label in zip(rows.tolist(), labels.tolist(), strict=True) if label]
    return as_mentions(nuggets, types, question.tokens, question.texts)
