"""Testing whether two systems' TBF files differ by more than chance."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from evaluation.significance import Comparison, paired_bootstrap
from pipeline.errors import SluiceError
from pipeline.events.scoring import score_files


def compare_files(gold: Path, a: Path, b: Path, *, samples: int = 10_000, seed: int = 0, **options: Any) -> Comparison:
    """The paired bootstrap of B against A, each scored with the `options` of `score_files`."""
    scores = {"A": score_files(gold, a, **options), "B": score_files(gold, b, **options)}
    try:
        comparison = paired_bootstrap(scores["A"], scores["B"], samples=samples, seed=seed)
    except ValueError as error:
        raise SluiceError(str(error)) from None
    warnings = [f"System {name}: {warning}" for name, found in scores.items() for warning in found.warnings]
    return replace(comparison, warnings=[*warnings, *comparison.warnings])
