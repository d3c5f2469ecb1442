"""A trained neural tagger."""

from functools import cached_property
from pathlib import Path

import numpy as np

from features import Tokens
from features.matrix import FeatureMatrix
from learners.encoder.pretrained import Encoder
from learners.encoder.span_ensemble import Ensemble
from pipeline.encoders.layer import stored_vectors
from pipeline.encoders.span_models import encoder_for, known_features, load_members, words_of
from pipeline.encoders.vectors import vectors_of
from pipeline.events.weights import Weights


class NeuralTagger:
    def __init__(self, network: Path, encoder: Path) -> None:
        self.weights, self.folders = Weights.load(network), (network, encoder)
        self.labels = [tuple(label) for label in self.weights.facts["labels"]]
        self.ensemble = Ensemble(load_members(network, encoder), exact=True, nested=self.weights.facts["nested"])

    @cached_property
    def encoder(self) -> Encoder:
        return encoder_for(*self.folders)

    def tag(self, tokens: Tokens, features: FeatureMatrix) -> tuple[np.ndarray, np.ndarray]:
        """Spans, and the probability of each. The encoder reads tokens that do not bring its vectors."""
        if (vectors := stored_vectors(tokens)) is None:
            vectors = vectors_of(tokens, self.encoder)
        words = words_of(tokens, known_features(features, self.weights.arrays["ids"]), vectors)
        spans, chances = self.ensemble.read(words).candidates()
        kept = chances > self.weights.facts["cut"]
        return np.column_stack(spans)[kept], chances[kept]
