"""The default extractor with an encoder, whose vectors are further views of each word."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from features import Tokens
from features.matrix import FeatureMatrix
from learners.encoder.pretrained import Encoder
from pipeline.encoders.layer import COLUMN, packed, stored_vectors
from pipeline.encoders.loading import frozen_encoder, prepare_for_model
from pipeline.encoders.vectors import vectors_of
from pipeline.events.alignment import Found
from pipeline.events.confidence import Curve
from pipeline.events.extractor import Extractor
from pipeline.events.system import DECISIONS


@dataclass(frozen=True)
class EncodedExtractor(Extractor):
    encoder_folder: Path = field(kw_only=True)

    @classmethod
    def load(
        cls, families: Mapping[str, list[str]], folders: Mapping[str, Path], calibration: Curve | None = None
    ) -> EncodedExtractor:
        plain = Extractor.load(families, {name: folders[name] for name in DECISIONS})
        return cls(families, plain.weights, calibration, encoder_folder=folders["encoder"])

    @property
    def columns(self) -> list[str]:
        return [COLUMN, *super().columns]

    @cached_property
    def encoder(self) -> Encoder:
        running = self.weights["nuggets"].facts["running"]
        return frozen_encoder(self.encoder_folder, prepare_for_model(running), running["int8"])

    def find_events(
        self,
        tokens: Tokens,
        texts: Mapping[str, str],
        features: FeatureMatrix | None = None,
        *,
        threshold: float | None = None,
    ) -> Found:
        if len(tokens) and stored_vectors(tokens) is None:
            tokens = Tokens.of(tokens.table.arrow.append_column(COLUMN, packed(vectors_of(tokens, self.encoder))))
        return super().find_events(tokens, texts, features, threshold=threshold)
