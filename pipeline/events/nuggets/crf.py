"""Nuggets by a CRF and its best path. The types of a double tag are one joined label."""

from typing import Any

import numpy as np

from features import Tokens
from learners.crf import Crf, viterbi
from learners.max_marginals import max_marginals
from learners.span_labels import sharing_of
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples, Question, sentences_of
from pipeline.events.nuggets.labels import Types, as_mentions, decode, encode, tagged_spans
from pipeline.events.nuggets.leads import with_leads
from pipeline.events.weights import Weights


def fit(
    examples: Examples,
    *,
    tag_transitions: bool,
    share_type: float,
    share_parent: float,
    share_place: float,
    **learner: Any,
) -> Weights:
    tokens, features = examples.tokens, examples.features
    spans = tagged_spans(tokens, examples.gold)
    types = sorted(set(spans.values()))
    tags = sorted(set(tokens.tag.vocabulary.strings)) if tag_transitions else []
    crf = Crf(seed=examples.seed, **learner).fit(
        features.csr(),
        encode(len(tokens), spans, types),
        examples.sentences,
        _contexts(tokens, tags),
        _sharing(types, share_type, share_parent, share_place),
    )
    facts = {"types": types, "tags": tags, "errors": crf.errors_}
    return Weights.of(features.ids[crf.columns_], crf.weights_, facts, transitions=crf.transitions_)


def predict(weights: Weights, question: Question) -> Found:
    nuggets = decode(viterbi(*_chain(weights, question)), question.tokens.starts_sentence)
    return as_mentions(nuggets, weights.facts["types"], question.tokens, question.texts)


def propose(weights: Weights, question: Question, *, rejected: bool) -> Found:
    chain = _chain(weights, question)
    nuggets = decode(viterbi(*chain), question.tokens.starts_sentence)
    return with_leads(nuggets, max_marginals(*chain), weights.facts["types"], question, rejected=rejected)


def _chain(weights: Weights, question: Question) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The scores, transitions, sentences and contexts to decode."""
    tokens, transitions = question.tokens, weights.arrays["transitions"]
    contexts = _contexts(tokens, weights.facts["tags"][: len(transitions) - 1])
    return weights.scores(question.features), transitions, sentences_of(tokens), contexts


def _sharing(types: list[Types], by_type: float, by_parent: float, by_place: float) -> np.ndarray:
    """How far two labels learn from each other: by shared types and parent types, and by both beginning or not."""

    def overlaps(sets: list[set[str]]) -> np.ndarray:
        return np.array([[len(a & b) / len(a | b) for a in sets] for b in sets]).reshape(len(sets), len(sets))

    parents = [{name.partition("_")[0] for name in names} for names in types]
    related = by_type * overlaps([set(names) for names in types]) + by_parent * overlaps(parents)
    return sharing_of(related, by_place)


def _contexts(tokens: Tokens, tags: list[str]) -> np.ndarray:
    """The number of each token's tag from 1, or 0 for one that has no transitions of its own."""
    numbers = {tag: number for number, tag in enumerate(tags, 1)}
    return np.array([numbers.get(tag, 0) for tag in tokens.tag.vocabulary.strings])[tokens.tag.codes]
