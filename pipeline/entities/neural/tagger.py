"""A trained neural tagger."""

from pathlib import Path

import numpy as np

from features import Tokens
from features.matrix import FeatureMatrix
from learners.encoder.span_ensemble import Ensemble
from pipeline.encoders.loading import frozen_encoder, prepare
from pipeline.encoders.span_models import known_features, load_members, settings_of, words_of
from pipeline.encoders.vectors import stored_vectors, vectors_of
from pipeline.events.weights import Weights


class NeuralTagger:
    def __init__(self, network: Path, encoder: Path) -> None:
        self.weights, self.settings, self.encoder = Weights.load(network), settings_of(network), encoder
        self.labels = [tuple(label) for label in self.weights.facts["labels"]]
        self.device = prepare("cpu" if self.settings["device"] == "cpu" else "auto", self.settings["threads"])
        members = load_members(network, encoder, self.device)
        self.ensemble = Ensemble(members, exact=True, nested=self.weights.facts["nested"])

    def tag(self, tokens: Tokens, features: FeatureMatrix) -> tuple[np.ndarray, np.ndarray]:
        """Spans, and the probability of each. The encoder reads tokens that do not bring its vectors."""
        if (vectors := stored_vectors(tokens)) is None:
            vectors = vectors_of(tokens, frozen_encoder(self.encoder, self.device, self.settings["int8"]))
        words = words_of(tokens, known_features(features, self.weights.arrays["ids"]), vectors)
        spans, chances = self.ensemble.read(words).candidates()
        kept = chances > self.weights.facts["cut"]
        return np.column_stack(spans)[kept], chances[kept]
