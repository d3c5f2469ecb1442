"""The default extractor with an encoder, whose vectors are further views of each word."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from features import Tokens
from features.matrix import FeatureMatrix
from pipeline.encoders.vectors import COLUMN, packed, stored_vectors, vectors_of
from pipeline.events.alignment import Found
from pipeline.events.confidence import Curve
from pipeline.events.extractor import Extractor
from pipeline.events.system import DECISIONS

if TYPE_CHECKING:
    from learners.encoder.pretrained import Encoder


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
        from pipeline.encoders.loading import load_encoder, prepare

        running: dict[str, Any] = self.weights["nuggets"].facts["running"]
        device = prepare("cpu" if running["device"] == "cpu" else "auto", running["threads"])
        return load_encoder(self.encoder_folder).to(device).frozen(in_int8=running["int8"])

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
