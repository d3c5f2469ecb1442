"""The change in each system's scores since its previous run on the same data."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from evaluation.experiment import EVALUATIONS, HEADLINES
from evaluation.html.content import Badge, Table
from pipeline.events.experiment import FOLDS, Experiment
from pipeline.runtime.cache import Cache
from pipeline.runtime.digests import digest
from pipeline.runtime.files import atomic
from pipeline.runtime.stage import Stage, in_order

FOLDER = ".previous"  # beside the cache, so that clearing that loses no comparison
SAMPLES = 2000
LEVEL = 0.05


class Last(NamedTuple):
    """The last run of one system in one evaluation, and how it differed from the one before."""

    digest: str  # of its score stage
    run: str
    before: str | None = None
    differences: Mapping[str, list[float]] | None = None  # None where there was nothing to compare with
    warning: str = ""


def changes(experiment: Experiment, cache: Cache, run: str, results: Mapping[str, Any]) -> Iterator[Table | str]:
    """Remember this run, and tell how it differs. A run that changed nothing repeats the last comparison."""
    for system, evaluations in experiment.scores.items():
        for evaluation, score in evaluations.items():
            key = digest([system, evaluation, _data(experiment, evaluation)])
            path, subject = cache.folder.parent / FOLDER / f"{key}.npz", f"{system}, {EVALUATIONS[evaluation]}"
            last = _recall(path)
            if last and last.digest == score.digest:
                yield f"{subject}: nothing has changed since the previous run."
                title = f"{subject}: the last change, since {last.before}"
            else:
                measured = [name for name, mean in results[system][evaluation]["mean"].items() if mean is not None]
                last = _advance(path, last, Last(score.digest, run), cache.path(score), measured)
                title = f"{subject}: the change since {last.before}"
            if last.differences:
                yield _table(title, last.differences, last.warning)
            elif last.warning:
                yield f"{subject}: no comparison with {last.before}. {last.warning}"


def _data(experiment: Experiment, evaluation: str) -> list[object]:
    """The corpora count by their files, so that a comparison outlasts an edit to the code that reads them."""
    corpora = [experiment.corpus] if evaluation == FOLDS else experiment.corpora
    files = [[node.recipe["data"], node.settings] for node in in_order(*corpora) if isinstance(node, Stage)]
    return [files, experiment.folds if evaluation == FOLDS else None, experiment.seed, experiment.repeat]


def _recall(path: Path) -> Last | None:
    from zipfile import BadZipFile

    try:
        with np.load(path) as stored:
            return Last(*json.loads(stored["last"].item()))
    except (OSError, ValueError, EOFError, BadZipFile):  # there is none yet, or it is damaged: start anew
        return None


def _advance(path: Path, last: Last | None, now: Last, scores: Path, measured: list[str]) -> Last:
    from evaluation.significance import paired_bootstrap

    counts = {file.stem: np.load(file) for file in sorted(scores.glob("*.npy"))}
    if last:
        try:
            with np.load(path) as earlier:
                found = {name: paired_bootstrap(earlier[name], counts[name], samples=SAMPLES) for name in counts}
        except (KeyError, ValueError):
            now = now._replace(before=last.run, warning="The gold was read or scored in another way then.")
        else:
            headlines = {name: HEADLINES[name] for name in measured}
            differences = {name: list(found[h.condition].differences[h.measure]) for name, h in headlines.items()}
            warning = " ".join(found["end_to_end"].warnings)
            now = now._replace(before=last.run, differences=differences, warning=warning)
    with atomic(path) as temporary, temporary.open("wb") as file:
        np.savez(file, last=json.dumps(now), **counts)
    return now


def _table(title: str, differences: Mapping[str, list[float]], warning: str) -> Table:
    rows = [
        [HEADLINES[name].title, before, now, *(f"{gap:+.2f}" for gap in gaps), f"{p:.3f}", _verdict(gaps[0], p)]
        for name, (before, now, *gaps, p) in differences.items()
    ]
    note = f"F1 over all documents together, with a paired bootstrap of {SAMPLES:,} samples. {warning}".strip()
    return Table(title, ["F1", "Before", "Now", "Change", "95% from", "to", "p", "Verdict"], rows, note)


def _verdict(change: float, p: float) -> Badge:
    if p >= LEVEL:
        return Badge("not significant" if change else "same")
    return Badge("better", "good") if change > 0 else Badge("worse", "bad")
