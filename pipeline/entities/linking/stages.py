"""The stage that trains a linker."""

from typing import Any

from pipeline.annotation.layers import language_of, layer
from pipeline.events.graph import Fold
from pipeline.runtime.stage import Files, Stage


def train_linker(corpus: Stage, kb: Files | Stage | None, method: str, *, fold: Fold | None = None) -> Stage:
    inputs: dict[str, Any] = {"corpus": corpus, "syntax": layer(corpus, "syntax")} | ({"kb": kb} if kb else {})
    inputs |= {"folds": fold.split} if fold else {}
    settings = {"method": method, "language": language_of(corpus), "fold": fold and fold.number}
    label = f"{corpus.label} {method} linker{f' fold {fold.number}' if fold else ''}"
    return Stage("train", label, "pipeline.entities.linking.training:train", inputs, settings)
