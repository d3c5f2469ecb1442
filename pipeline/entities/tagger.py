"""Names and nominal heads by CRFs: a chain for each kind, and one for names within names, in one pass or two."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from features import Tokens
from features.columns import ranges
from features.matrix import FeatureMatrix
from learners.crf import Crf, viterbi
from learners.exact_spans import likeliest_spans
from learners.span_chain import span_marginals
from learners.span_labels import sharing_of
from pipeline.entities.context import first_pass_features
from pipeline.entities.mention import NAME
from pipeline.entities.spans import Label, are_nested, are_outermost, longest_of
from pipeline.events.nuggets.labels import decode, encode
from pipeline.events.weights import Weights

PARTS = 3  # the first pass that a second learns from reads each part without having learned it
LONGEST = 24
FIRST_CUT = 0.4
TEMPERATURE = 0.5  # times the margin, which gives the scale of a perceptron's scores

Found = tuple[np.ndarray, np.ndarray]
"""Spans, and the probability of each."""


@dataclass(frozen=True, eq=False)
class Tagger:
    """With a `margin`, spans are chosen by their probability, from `cut` up. With none they are the best path's."""

    labels: Sequence[Label]
    passes: Sequence[Sequence[Weights]]  # the chains of each
    settings: Mapping[str, Any]

    @classmethod
    def fit(
        cls,
        tokens: Tokens,
        features: FeatureMatrix,
        sentences: np.ndarray,
        spans: np.ndarray,
        labels: Sequence[Label],
        settings: Mapping[str, Any],
    ) -> Tagger:
        """Learn from the start and stop of some `sentences`, whose gold is `spans`."""
        nested = settings["nested"] and are_nested(spans)
        settings = {**settings, "nested": nested, "longest": longest_of(spans, 0.998, LONGEST)}
        groups = _groups(spans, labels, settings)

        def one_pass(matrix: FeatureMatrix, some: np.ndarray) -> list[Weights]:
            return [_fit_chain(matrix, some, group, settings) for group in groups]

        passes = [one_pass(features, sentences)]
        if settings["passes"] > 1:
            part = np.arange(len(sentences)) * PARTS // len(sentences)
            guesses = []
            for number in np.unique(part):
                blind = cls(labels, [one_pass(features, sentences[part != number])], settings)
                guesses.append(blind._within(tokens, features, sentences[part == number]))
            passes.append(one_pass(features.beside(_context(tokens, np.concatenate(guesses), labels)), sentences))
        return cls(labels, passes, settings)

    def tag(self, tokens: Tokens, features: FeatureMatrix, *, cut: float | None = None) -> Found:
        alone = np.hsplit(self._joined.scores(features), len(self.passes))
        scores = alone[0]
        for number, chains in enumerate(self.passes[:-1], 1):
            context = _context(tokens, self._decode(tokens, chains, scores, FIRST_CUT)[0], self.labels)
            scores = alone[number] + np.hsplit(self._joined.scores(context), len(self.passes))[number]
        return self._decode(tokens, self.passes[-1], scores, cut or self.settings.get("cut", FIRST_CUT))

    def to_weights(self) -> Weights:
        chains = {f"{n}.{k}": chain for n, own in enumerate(self.passes) for k, chain in enumerate(own)}
        arrays = {f"{key}.{name}": array for key, chain in chains.items() for name, array in chain.arrays.items()}
        passes = [[chain.facts for chain in own] for own in self.passes]
        return Weights(arrays, {"labels": self.labels, "passes": passes, "settings": self.settings})

    @classmethod
    def of(cls, weights: Weights) -> Tagger:
        def chain(key: str, facts: dict[str, Any]) -> Weights:
            return Weights({name: weights.arrays[f"{key}.{name}"] for name in ("ids", "weights", "steps")}, facts)

        passes = [[chain(f"{n}.{k}", c) for k, c in enumerate(own)] for n, own in enumerate(weights.facts["passes"])]
        return cls([tuple(label) for label in weights.facts["labels"]], passes, weights.facts["settings"])

    @cached_property
    def _joined(self) -> Weights:
        """The weights of all chains side by side, so that the features are read once for all of them."""
        return _side_by_side([chain.arrays for own in self.passes for chain in own])

    def _within(self, tokens: Tokens, features: FeatureMatrix, sentences: np.ndarray) -> np.ndarray:
        rows = ranges(*sentences.T)[0]
        spans, _ = self.tag(tokens.at(rows), features.take(rows), cut=FIRST_CUT)
        return np.column_stack([rows[spans[:, :2]], spans[:, 2]])

    def _decode(self, tokens: Tokens, chains: Sequence[Weights], joined: np.ndarray, cut: float) -> Found:
        """`joined` has the scores of the chains side by side."""
        starts, settings = tokens.starts_sentence, self.settings
        parts = np.hsplit(joined, np.cumsum([chain.arrays["weights"].shape[1] for chain in chains], dtype=int))
        chances = np.zeros((len(tokens), settings["longest"] * bool(settings["margin"]), len(self.labels)), np.float32)
        best = [np.empty((0, 3), np.intp)]
        for chain, part in zip(chains, parts, strict=False) if len(tokens) else ():
            scores, steps, own = np.ascontiguousarray(part), chain.arrays["steps"], chain.facts["labels"]
            if scale := settings["margin"] * TEMPERATURE:
                chances[:, :, own] += span_marginals(scores / scale, steps[0] / scale, starts, settings["longest"])
            else:
                bounds = np.append(np.flatnonzero(starts), len(starts))
                path = viterbi(scores, steps, np.column_stack([bounds[:-1], bounds[1:]]), np.zeros(len(starts)))
                best.append(np.array([(a, b, own[k]) for a, b, k in decode(path, starts)], np.intp).reshape(-1, 3))
        if settings["margin"]:
            return likeliest_spans(chances, cut, nested=settings["nested"])
        spans = np.concatenate(best)
        spans = np.unique(spans[are_outermost(spans)], axis=0)
        return spans, np.ones(len(spans))


def _groups(spans: np.ndarray, labels: Sequence[Label], settings: Mapping[str, Any]) -> list[np.ndarray]:
    """The spans of each chain, which do not overlap."""
    is_name = _are_names(labels)[spans[:, 2]]
    groups = []
    for own in (spans[is_name], spans[~is_name]):
        groups.append(own[outer := are_outermost(own)])
        if settings["nested"]:
            groups.append(own[~outer][are_outermost(own[~outer])])
    return [group for group in groups if len(group)]


def _fit_chain(
    features: FeatureMatrix, sentences: np.ndarray, spans: np.ndarray, settings: Mapping[str, Any]
) -> Weights:
    own = np.unique(spans[:, 2]).tolist()
    tags = encode(len(features.indptr) - 1, {(a, b): k for a, b, k in spans.tolist()}, own)
    sharing = sharing_of(settings["share_type"] * np.eye(len(own)), settings["share_place"])
    crf = Crf(**{name: settings[name] for name in ("epochs", "margin", "miss_margin", "seed")})
    crf.fit(features.csr(), tags, sentences, np.zeros_like(tags), sharing)
    return Weights.of(features.ids[crf.columns_], crf.weights_, {"labels": own}, steps=crf.transitions_)


def _side_by_side(chains: Sequence[Mapping[str, np.ndarray]]) -> Weights:
    ids, rows = np.unique(np.concatenate([np.empty(0, np.uint64), *(c["ids"] for c in chains)]), return_inverse=True)
    weights = np.zeros((len(ids), sum(chain["weights"].shape[1] for chain in chains)), np.float32)
    row = column = 0
    for chain in chains:
        height, width = chain["weights"].shape
        weights[rows[row : row + height], column : column + width] = chain["weights"]
        row, column = row + height, column + width
    return Weights({"ids": ids, "weights": weights}, {})


def _context(tokens: Tokens, spans: np.ndarray, labels: Sequence[Label]) -> FeatureMatrix:
    return FeatureMatrix.from_features(len(tokens), first_pass_features(tokens, spans, _are_names(labels)))


def _are_names(labels: Sequence[Label]) -> np.ndarray:
    return np.array([kind == NAME for _, kind in labels], bool)
