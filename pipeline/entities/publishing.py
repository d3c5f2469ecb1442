"""The folder that an entity run leaves: scores, a report, and each system's output and model."""

import json
from functools import cache as once
from pathlib import Path

from evaluation.edl_tables import EdlResults, breakdowns, overview, paper_tables
from evaluation.html.content import Marking, Section, Table, Text
from pipeline.entities.assessment import MARKS, OUTPUT, SCORES
from pipeline.entities.experiment import EntityExperiment, scored_corpus
from pipeline.entities.formats.writing import WORDING
from pipeline.events.publishing import publish_model
from pipeline.regression.suite import texts_of
from pipeline.reports.writing import run_folder, write_report
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import write_text


def read_results(experiment: EntityExperiment, cache: Cache) -> EdlResults:
    results: EdlResults = {}
    for (system, language, evaluation), stage in experiment.scores.items():
        own = results.setdefault(system, {}).setdefault(language, {})
        own[evaluation] = json.loads((cache.path(stage) / SCORES).read_bytes())
    return results


def publish(task: str, experiment: EntityExperiment, results: EdlResults, cache: Cache, *, note: str) -> Path:
    texts = once(lambda corpus: [Text(*each) for each in texts_of(cache.path(corpus)).items()])
    stages = [*experiment.scores.values(), *experiment.models.values()]
    folder, markings = run_folder(task, stages, cache), []
    for key, stage in experiment.scores.items():
        output, marks = ((cache.path(stage) / name).read_text("utf-8") for name in (OUTPUT, MARKS))
        write_text(folder / key.system / key.language / f"{key.evaluation}.tab", output)
        markings.append(Marking(", ".join(key), texts(scored_corpus(stage)), marks))
    for (system, language), stage in experiment.models.items():
        publish_model(stage, folder / system / language, cache)
    write_text(folder / SCORES, json.dumps(results, indent=1))
    sections = [
        Section("Scores", [Table(*overview(results)), note, *(Table(*table) for table in paper_tables(results))]),
        Section("Kinds, genres and types", [Table(*table) for table in breakdowns(results)]),
    ]
    write_report(folder, sections, markings, stages=stages, cache=cache, started=experiment.started, wording=WORDING)
    return folder
