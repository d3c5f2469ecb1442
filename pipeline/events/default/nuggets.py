"""The default extractor's nuggets: the likeliest words, each with its type and as far as its trigger reaches."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from threadpoolctl import threadpool_limits

from features import Tokens
from pipeline.events.alignment import Found
from pipeline.events.default.detector import Detector
from pipeline.events.default.extent import extents
from pipeline.events.default.marked import nuggets_as_marked
from pipeline.events.default.profiles import is_meaningful, profiles_of
from pipeline.events.examples import Question
from pipeline.events.nuggets.labels import as_mentions
from pipeline.events.weights import Weights

LEAST = -4.0  # the log-odds of a candidate that --threshold can still ask for

_detector = lru_cache(maxsize=1)(Detector.from_weights)


def predict(weights: Weights, question: Question) -> Found:
    return propose(weights, question, rejected=False)


def propose(weights: Weights, question: Question, *, rejected: bool) -> Found:
    """A raw score is a log-odds. With `rejected`, those under the cut-off are given too."""
    with threadpool_limits(1):  # so that the sums do not depend on the cores
        found = find(_detector(weights), question.tokens, question.texts, LEAST if rejected else weights.facts["cut"])
    return nuggets_as_marked(found, weights.facts, question.tokens, question.texts)


def find(detector: Detector, tokens: Tokens, texts: Mapping[str, str], cut: float) -> Found:
    """The likelier of two triggers that overlap is kept, unless they are a double tag that the examples have."""
    if not len(rows := np.flatnonzero(is_meaningful(tokens))):
        return []
    pairs, odds = detector.scores(tokens.at(rows), profiles_of(tokens, rows, detector.shipped))
    order = np.argsort(-odds, kind="stable")[: (odds >= cut).sum()]
    anchors, kinds = tokens.at(rows[pairs.word[order]]), pairs.type[order]
    firsts, lasts = extents(detector.extent, anchors)
    owners: dict[int, tuple[int, int]] = {}  # each taken token's main word and type
    scores: dict[tuple[int, int, int], float] = {}
    columns = (anchors.index, kinds, firsts, lasts, odds[order])
    for anchor, kind, first, last, score in zip(*(column.tolist() for column in columns), strict=True):
        rivals = {owners[at] for at in range(first, last + 1) if at in owners}
        if all(word == anchor and sorted((kind, other)) in detector.double_tags for word, other in rivals):
            owners |= dict.fromkeys(range(first, last + 1), (anchor, kind))
            scores[first, last, kind] = score
    found = as_mentions(scores, [(name,) for name in detector.types], tokens, texts)
    return [
        (doc_id, m._replace(confidence=scores[key])) for (doc_id, m), key in zip(found, sorted(scores), strict=True)
    ]
