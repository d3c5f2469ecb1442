"""A trained neural system, with the three decisions of any `Extractor`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from features import Tokens
from features.declaration import Rows
from features.matrix import FeatureMatrix
from features.mentions import Edges, in_parts
from learners.encoder.pretrained import Encoder
from learners.encoder.span_data import NONE
from learners.encoder.span_ensemble import Ensemble, Pass
from learners.latent_tree import likeliest_clusters
from pipeline.encoders.layer import COLUMN, stored_vectors
from pipeline.encoders.span_models import encoder_for, known_features, load_members, words_of
from pipeline.encoders.vectors import TEXT_COLUMNS, vectors_of
from pipeline.events.alignment import Found, align, rows_of
from pipeline.events.confidence import Curve, calibrated
from pipeline.events.extraction import columns_for, matrix_of
from pipeline.events.hoppers.labels import edges_of, with_hoppers
from pipeline.events.neural.coding import LINKED, Coding, on_tokens
from pipeline.events.realis.labels import with_realis
from pipeline.events.weights import Weights

REALIS_TRUST, EDGE_TRUST = 0.6, 0.5  # in the networks' log-probabilities, beside the linear scores
TREE_SCALE = 20.0  # half the margin that the tree is trained with
ROOT_COST = 1.0  # the coreference scores forgive a wrong link more readily than a missed one


class Beliefs(NamedTuple):
    """The networks' log-probabilities for the mentions of some `rows`, which are those that cover a token."""

    rows: np.ndarray
    realis: np.ndarray
    edges: np.ndarray


@dataclass(frozen=True, eq=False)
class JointExtractor:
    """Realis and hoppers also hear their `linear` methods. The networks are loaded when they are first needed."""

    coding: Coding
    weights: Weights
    linear: Mapping[str, Weights]
    folders: Mapping[str, Path]  # `network` and `encoder`
    calibration: Curve | None
    _passes: dict[Tokens, Pass] = field(default_factory=dict)

    @classmethod
    def load(
        cls, families: Mapping[str, list[str]], folders: Mapping[str, Path], calibration: Curve | None = None
    ) -> JointExtractor:
        weights = Weights.load(folders["network"])
        coding = Coding(weights.facts["types"], weights.facts["realis"], families, weights.arrays)
        return cls(coding, weights, {name: Weights.load(folders[name]) for name in LINKED}, folders, calibration)

    @property
    def columns(self) -> list[str]:
        return [COLUMN, *TEXT_COLUMNS, *columns_for(*self.coding.families.values())]

    def find_events(
        self,
        tokens: Tokens,
        texts: Mapping[str, str],
        features: FeatureMatrix | None = None,
        *,
        threshold: float | None = None,
    ) -> Found:
        found = self.coding.mentions(tokens, texts, *self._read(tokens, features).candidates())
        if threshold is None:
            found = [each for each in found if (each[1].confidence or 0) >= self.weights.facts["cut"]]
        found = calibrated(found, self.calibration, threshold)
        beliefs = self._beliefs(tokens, found)
        return self._with_hoppers(tokens, self._with_realis(tokens, found, beliefs), beliefs)

    def decide_realis(self, tokens: Tokens, found: Found) -> Found:
        found = [(doc_id, mention._replace(realis=None)) for doc_id, mention in found]
        return self._with_realis(tokens, found, self._beliefs(tokens, found))

    def decide_hoppers(self, tokens: Tokens, found: Found) -> Found:
        return self._with_hoppers(tokens, found, self._beliefs(tokens, found))

    def _beliefs(self, tokens: Tokens, found: Found) -> Beliefs:
        rows = on_tokens(tokens, found)
        return Beliefs(rows, *self._read(tokens).decide(self.coding.links(tokens, [found[row] for row in rows])))

    def _with_realis(self, tokens: Tokens, found: Found, beliefs: Beliefs) -> Found:
        values = self.linear["realis"].facts["realis"]
        scores = self._linear_scores("realis", rows_of("realis", tokens, found))
        for column, value in enumerate(self.coding.realis):
            scores[beliefs.rows, values.index(value)] += REALIS_TRUST * beliefs.realis[:, column]
        return with_realis(found, values, scores.argmax(axis=1) if values else None)

    def _with_hoppers(self, tokens: Tokens, found: Found, beliefs: Beliefs) -> Found:
        """A mention that covers no token has a hopper of its own."""
        own, clusters = [found[row] for row in beliefs.rows], np.arange(len(found))
        antecedent, _ = edges_of(own)
        linear = [self._linear_scores("hoppers", part) for part in in_parts(Edges(align(tokens, own)))]
        scores = np.concatenate(linear) / TREE_SCALE + EDGE_TRUST * beliefs.edges
        bounds = np.append(np.flatnonzero(antecedent == NONE), len(scores))
        scores[bounds[:-1]] -= ROOT_COST
        clusters[beliefs.rows] = beliefs.rows[likeliest_clusters(scores, bounds, antecedent)]
        return with_hoppers(found, clusters)

    def _linear_scores(self, decision: str, rows: Rows) -> np.ndarray:
        return self.linear[decision].scores(matrix_of(self.coding.families[decision], rows))

    def _read(self, tokens: Tokens, features: FeatureMatrix | None = None) -> Pass:
        """The latest tokens' pass is kept, for their further decisions."""
        if tokens not in self._passes:
            self._passes.clear()
            vectors = stored_vectors(tokens)
            if vectors is None and not self._ensemble.networks[0].encoder:
                vectors = vectors_of(tokens, self._encoder)
            features = features or matrix_of(self.coding.families["nuggets"], tokens)
            words = words_of(tokens, known_features(features, self.coding.ids["nuggets"]), vectors)
            self._passes[tokens] = self._ensemble.read(words)
        return self._passes[tokens]

    @cached_property
    def _ensemble(self) -> Ensemble:
        members = load_members(self.folders["network"], self.folders["encoder"])
        return Ensemble(members, {(a, b) for a, b in self.weights.facts["double_tags"]})

    @cached_property
    def _encoder(self) -> Encoder:
        return encoder_for(self.folders["network"], self.folders["encoder"])
