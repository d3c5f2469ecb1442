"""The folder that a run leaves: scores, a report, and each system's output and model."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from evaluation.experiment import Results, summarise
from evaluation.html.content import Section, Table
from evaluation.papers import PlainTable
from evaluation.tables import format_table
from pipeline.events.experiment import Experiment
from pipeline.models import copy_model
from pipeline.reports.graph import reviews
from pipeline.reports.writing import run_folder, write_report
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import write_text
from pipeline.runtime.records import contents
from pipeline.runtime.stage import Stage


def read_results(scores: Mapping[str, Mapping[str, Stage]], cache: Cache) -> Results:
    return {
        system: {
            name: summarise(json.loads((cache.path(stage) / "scores.json").read_bytes()))
            for name, stage in evaluations.items()
        }
        for system, evaluations in scores.items()
    }


class Published(NamedTuple):
    folder: Path
    changes: str  # since the previous run, for the terminal; empty after a first run


def publish(
    task: str, experiment: Experiment, cache: Cache, *, tables: Iterable[PlainTable] = (), note: str = ""
) -> Published:
    """Write the run's folder. The report shows `note` and `tables` under the scores.

    It has the confusion and the documents of each system whose stage in `reviews` was built.
    """
    from pipeline.reports import events
    from pipeline.reports.changes import changes

    stages = [*experiment.score_stages, *experiment.models.values()]
    folder, results = run_folder(task, stages, cache), read_results(experiment.scores, cache)
    for system, evaluations in experiment.scores.items():
        for name, stage in evaluations.items():
            for output in cache.path(stage).glob("*.tbf"):
                write_text(folder / system / f"{name}.{output.name}", output.read_text("utf-8"))
        publish_model(experiment.models[system], folder / system, cache)
    write_text(folder / "scores.json", json.dumps(results, indent=1))
    changed = list(changes(experiment, cache, folder.name, results))
    sections = events.sections(experiment, cache, results, [*filter(None, [note]), *_tables(tables), *changed])
    stages += reviews(experiment).values()
    markings = events.markings(experiment, cache)
    write_report(folder, sections, markings, stages=stages, cache=cache, started=experiment.started)
    return Published(folder, "\n\n".join(map(_as_text, changed)))


def publish_tables(
    task: str, tables: Iterable[PlainTable], stages: Sequence[Stage], cache: Cache, *, started: float
) -> Path:
    """The folder of a run whose `stages` give only tables, such as an ablation."""
    folder = run_folder(task, stages, cache)
    write_report(folder, [Section("Results", _tables(tables))], stages=stages, cache=cache, started=started)
    return folder


def publish_model(model: Stage, folder: Path, cache: Cache) -> None:
    """A run's folder is named after its stages, so a model that is there already is the same, unless damaged."""
    if cache.has(model) and contents(folder / "model") != contents(cache.path(model)):
        copy_model(cache.path(model), folder / "model")


def _tables(tables: Iterable[PlainTable]) -> list[Table]:
    return [Table(*table) for table in tables]


def _as_text(block: Table | str) -> str:
    return block if isinstance(block, str) else f"{format_table(block.title, block.header, block.rows)}\n{block.note}"
