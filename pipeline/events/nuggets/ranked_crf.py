"""Nuggets as LTI2 finds them: a CRF of single types, whose best few paths are merged into double tags."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, sqrt
from statistics import fmean
from typing import Any

import numpy as np

from features import Column
from features.matrix import FeatureMatrix
from learners.crf import Crf
from learners.k_best import best_paths
from learners.max_marginals import max_marginals
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples, Question, sentences_of
from pipeline.events.nuggets import memory
from pipeline.events.nuggets.labels import Nugget, as_mentions, decode, encode, tagged_spans
from pipeline.events.nuggets.leads import with_leads
from pipeline.events.weights import Weights

HISTORY = 2


def fit(examples: Examples, *, gazetteer: bool, paths: int, scale: float, gap: float, **learner: Any) -> Weights:
    """A sentence with double tags is learned once for each reading, so that their paths score alike."""
    tokens, sentences = examples.tokens, examples.sentences
    spans = tagged_spans(tokens, examples.gold)
    types = sorted({(name,) for names in spans.values() for name in names})
    readings = [
        encode(len(tokens), {span: (names[min(at, len(names) - 1)],) for span, names in spans.items()}, types)
        for at in range(max(map(len, spans.values()), default=1))
    ]
    sequences = [np.column_stack([sentences, np.zeros(len(sentences), int)])]
    for number, (previous, labels) in enumerate(pairwise(readings), 1):
        changes = np.append(0, np.cumsum(labels != previous))
        differing = sentences[changes[sentences[:, 1]] > changes[sentences[:, 0]]]
        sequences.append(np.column_stack([differing, np.full(len(differing), number)]))
    lemmas, listed = memory.learn_gazetteer(tokens, spans) if gazetteer else ({}, [])
    features = examples.features.beside(
        FeatureMatrix.from_features(len(tokens), [*listed, *memory.history_features(tokens, spans, HISTORY)])
    )
    crf = Crf(seed=examples.seed, **learner).fit(
        features.csr(),
        np.array(readings),
        np.concatenate(sequences),
        np.zeros(len(tokens), int),
        np.eye(2 * len(types) + 1),
    )
    facts = {"types": types, "gazetteer": lemmas, "paths": paths, "scale": scale, "gap": gap, "errors": crf.errors_}
    return Weights.of(features.ids[crf.columns_], crf.weights_, facts, transitions=crf.transitions_)


def predict(weights: Weights, question: Question) -> Found:
    return as_mentions(_decode(weights, question)[0], weights.facts["types"], question.tokens, question.texts)


def propose(weights: Weights, question: Question, *, rejected: bool) -> Found:
    nuggets, scores = _decode(weights, question)
    totals = max_marginals(scores, weights.arrays["transitions"], sentences_of(question.tokens), np.zeros(len(scores)))
    return with_leads(nuggets, totals, weights.facts["types"], question, rejected=rejected)


def _decode(weights: Weights, question: Question) -> tuple[list[Nugget], np.ndarray]:
    """The nuggets, and the tokens' scores. Each sentence is told the last events that were predicted before it."""
    tokens, facts, transitions = question.tokens, weights.facts, weights.arrays["transitions"][0]
    listed = FeatureMatrix.from_features(len(tokens), memory.gazetteer_features(tokens, facts["gazetteer"]))
    scores = weights.scores(question.features) + _sums(weights, listed)
    names = Column.of([*(name for (name,) in facts["types"]), ""])
    after = [
        _sums(weights, FeatureMatrix.from_features(len(names), [memory.last_event(back + 1, names)]))
        for back in range(HISTORY)
    ]
    nuggets: list[Nugget] = []
    history, document_starts = [-1] * HISTORY, set(tokens.table.document_bounds.tolist())
    for start, stop in sentences_of(tokens).tolist():
        if start in document_starts:
            history = [-1] * HISTORY
        scores[start:stop] += sum(table[history[-1 - back]] for back, table in enumerate(after))
        paths, totals = best_paths(scores[start:stop], transitions, facts["paths"])
        found = merged(paths[: paths_to_merge(totals.tolist(), facts["scale"], facts["gap"])])
        nuggets += [(start + first, start + last, kind) for first, last, kind in found]
        history += [kind for _, _, kind in found]
    return nuggets, scores


def paths_to_merge(totals: Sequence[float], scale: float, gap: float) -> int:
    """Algorithm 3: the best path, and each next one while the drop in standardised, scaled score is at most `gap`."""
    deviation = dist(totals, [fmean(totals)] * len(totals)) / sqrt(len(totals))  # numpy is slow on so few
    drops = (scale * (higher - lower) > gap * deviation for higher, lower in pairwise(totals))
    return next((kept for kept, is_large in enumerate(drops, 1) if is_large), len(totals))


def merged(paths: np.ndarray) -> list[Nugget]:
    """The nuggets of all the paths. Of two that overlap and have one type, the better path's stays."""
    kept: list[Nugget] = []
    for path in paths:
        kept += [
            (a, b, kind) for a, b, kind in decode(path) if not any(k == kind and x <= b and a <= y for x, y, k in kept)
        ]
    return sorted(kept)


def _sums(weights: Weights, features: FeatureMatrix) -> np.ndarray:
    return features.scores(weights.arrays["ids"], weights.arrays["weights"])
