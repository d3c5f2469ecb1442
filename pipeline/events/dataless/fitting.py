"""The stage that fits a dataless decision, on the corpus of an ontology's examples."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from learners.calibration import Calibration
from pipeline.annotation.reading import read_tokens
from pipeline.events.alignment import gold_in
from pipeline.events.confidence import save_calibration
from pipeline.events.system import method_module
from pipeline.runtime.parquet import read_table


def fit(
    out: Path,
    *,
    decision: str,
    method: str,
    corpus: Path,
    layers: Mapping[str, Path],
    columns: list[str],
    settings: Mapping[str, Any],
) -> None:
    """A method's `fit` takes the tokens and the marked triggers. One for nuggets gives a `calibration` as a fact."""
    tokens, examples = read_tokens(layers, columns), gold_in(read_table(corpus / "mentions"))
    weights = import_module(method_module(decision, method)).fit(tokens, examples, **settings)
    if calibration := weights.facts.pop("calibration", None):
        save_calibration(Calibration(**calibration), out)
    weights.facts.update(method=method, columns=columns)
    weights.save(out)
