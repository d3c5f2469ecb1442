"""The folder that a run leaves: scores, and each system's output and model."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from evaluation.experiment import Results, summarise
from pipeline.events.experiment import Experiment
from pipeline.runtime.cache import Cache
from pipeline.runtime.digests import digest
from pipeline.runtime.files import atomic, remove, write_text
from pipeline.runtime.stage import Stage


def read_results(scores: Mapping[str, Mapping[str, Stage]], cache: Cache) -> Results:
    return {
        system: {
            name: summarise(json.loads((cache.path(stage) / "scores.json").read_bytes()))
            for name, stage in evaluations.items()
        }
        for system, evaluations in scores.items()
    }


def publish(task: str, experiment: Experiment, cache: Cache) -> Path:
    """Write what is missing of the run's folder, which lies beside the cache."""
    stages = [*experiment.score_stages, *experiment.models.values()]
    folder = cache.folder.parent / f"{task}-{digest([stage.digest for stage in stages])[:8]}"
    for system, evaluations in experiment.scores.items():
        for name, stage in evaluations.items():
            for output in cache.path(stage).glob("*.tbf"):
                write_text(folder / system / f"{name}.{output.name}", output.read_text("utf-8"))
        if system in experiment.models and not (folder / system / "model").exists():
            copy_model(cache.path(experiment.models[system]), folder / system / "model")
    write_text(folder / "scores.json", json.dumps(read_results(experiment.scores, cache), indent=1))
    return folder


def copy_model(source: Path, target: Path) -> None:
    """An earlier model goes only when its successor is whole."""
    with atomic(target) as temporary:
        shutil.copytree(source, temporary, ignore=shutil.ignore_patterns("_*"))
        remove(target)
