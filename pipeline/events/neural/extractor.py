"""A trained neural system, with the three decisions of any `Extractor`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from features import Tokens
from features.matrix import FeatureMatrix
from learners.encoder.pretrained import Encoder
from learners.encoder.span_data import NONE
from learners.encoder.span_ensemble import Ensemble, Pass
from learners.latent_tree import likeliest_clusters
from pipeline.encoders.loading import load_encoder, prepare
from pipeline.encoders.span_models import known_features, load_members, settings_of, words_of
from pipeline.encoders.vectors import COLUMN, TEXT_COLUMNS, stored_vectors, vectors_of
from pipeline.events.alignment import Found
from pipeline.events.confidence import Curve, calibrated
from pipeline.events.extraction import columns_for, matrix_of
from pipeline.events.hoppers.labels import with_hoppers
from pipeline.events.neural.coding import Coding, on_tokens
from pipeline.events.weights import Weights


@dataclass(frozen=True, eq=False)
class JointExtractor:
    """The networks and the encoder are loaded when they are first needed."""

    coding: Coding
    weights: Weights
    folders: Mapping[str, Path]  # `network` and `encoder`
    calibration: Curve | None
    _passes: dict[Tokens, Pass] = field(default_factory=dict)

    @classmethod
    def load(
        cls, families: Mapping[str, list[str]], folders: Mapping[str, Path], calibration: Curve | None = None
    ) -> JointExtractor:
        weights = Weights.load(folders["network"])
        coding = Coding(weights.facts["types"], weights.facts["realis"], families, weights.arrays)
        return cls(coding, weights, folders, calibration)

    @property
    def columns(self) -> list[str]:
        return [COLUMN, *TEXT_COLUMNS, *columns_for(f for own in self.coding.families.values() for f in own)]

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
        return self._decide(tokens, calibrated(found, self.calibration, threshold), "realis", "hopper")

    def decide_realis(self, tokens: Tokens, found: Found) -> Found:
        return self._decide(tokens, [(doc_id, mention._replace(realis=None)) for doc_id, mention in found], "realis")

    def decide_hoppers(self, tokens: Tokens, found: Found) -> Found:
        return self._decide(tokens, found, "hopper")

    def _decide(self, tokens: Tokens, found: Found, *fields: str) -> Found:
        """A mention that covers no token gets no realis, and a hopper of its own."""
        rows = on_tokens(tokens, found)
        links = self.coding.links(tokens, [found[row] for row in rows])
        (attributes, edges), found = self._read(tokens).decide(links), list(found)
        if "realis" in fields and self.coding.realis:
            for row, attribute in zip(rows, attributes, strict=True):
                found[row] = found[row][0], found[row][1]._replace(realis=self.coding.realis[attribute])
        if "hopper" in fields:
            clusters, roots = np.arange(len(found)), np.flatnonzero(links.antecedent == NONE)
            clusters[rows] = rows[likeliest_clusters(edges, np.append(roots, len(edges)), links.antecedent)]
            found = with_hoppers(found, clusters)
        return found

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
    def _device(self) -> str:
        """A model that was trained on a GPU runs wherever it is taken."""
        settings = settings_of(self.folders["network"])
        return prepare("cpu" if settings["device"] == "cpu" else "auto", settings["threads"])

    @cached_property
    def _ensemble(self) -> Ensemble:
        members = load_members(self.folders["network"], self.folders["encoder"], self._device)
        return Ensemble(members, {(a, b) for a, b in self.weights.facts["double_tags"]})

    @cached_property
    def _encoder(self) -> Encoder:
        int8 = settings_of(self.folders["network"])["int8"]
        return load_encoder(self.folders["encoder"]).to(self._device).frozen(in_int8=int8)
