"""The train stage: one decision's method on a corpus, less a fold."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from pipeline.events.alignment import gold_in
from pipeline.events.examples import Examples
from pipeline.events.extraction import read_matrix
from pipeline.events.folds import documents_of
from pipeline.events.system import method_module
from pipeline.runtime.collector import collector_paused
from pipeline.runtime.parquet import read_table


@collector_paused()
def train(
    out: Path,
    *,
    decision: str,
    method: str,
    matrix: Path,
    corpus: Path,
    layers: Mapping[str, Path],
    folds: Path | None = None,
    fold: int | None = None,
    seed: int,
    settings: Mapping[str, Any],
) -> None:
    gold, held_out = gold_in(read_table(corpus / "mentions")), frozenset(documents_of(folds, fold))
    examples = Examples(read_matrix(matrix), gold, held_out, layers, seed)
    weights = import_module(method_module(decision, method)).fit(examples, **settings)
    weights.facts["method"] = method
    weights.save(out)
