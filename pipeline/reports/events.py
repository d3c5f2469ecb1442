"""What the report of an event experiment shows, gathered from its finished stages."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache as once
from typing import Any

from evaluation.experiment import (
    EVALUATIONS,
    Results,
    calibration_table,
    fold_tables,
    genre_table,
    spread_tables,
    type_table,
)
from evaluation.html.content import Chart, Curve, Marking, Section, Table, Text
from pipeline.events.experiment import FOLDS, Experiment
from pipeline.reports.graph import decodings_of, reviews
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage


def sections(experiment: Experiment, cache: Cache, results: Results, remarks: Sequence[Table | str]) -> list[Section]:
    """`remarks` follow the headline scores."""
    genres, types = [], []
    for (system, evaluation), review in reviews(experiment).items():
        title = _title(system, evaluation)
        pooled = _read(cache, experiment.scores[system][evaluation], "pooled.json")
        genres.append(genre_table(title, pooled["genres"]))
        types.append(type_table(title, pooled["types"]))
        if cache.has(review):
            header, rows = _read(cache, review, "confusion.json")
            note = "Gold types in rows and predicted ones in columns, for nuggets that overlap."
            types.append(Table(f"{title}: confusion between types", header, rows, note, shaded=True))
    return [
        Section(
            "Scores", [*spread_tables(results), *remarks, calibration_table(results), *genres, *fold_tables(results)]
        ),
        Section("Types", types),
        Section("Learning", list(_learning_curves(experiment, cache))),
    ]


def markings(experiment: Experiment, cache: Cache) -> list[Marking]:
    """Of the systems whose review stages were built."""
    from pipeline.runtime.parquet import read_table

    @once
    def texts(corpus: Stage) -> list[Text]:
        table = read_table(cache.path(corpus) / "documents", ["doc_id", "text"])
        return list(map(Text, table["doc_id"].to_pylist(), table["text"].to_pylist()))

    return [
        Marking(
            _title(system, evaluation),
            texts(experiment.corpus if evaluation == FOLDS else experiment.test_corpus),
            (cache.path(review) / "marks.json").read_text(),
        )
        for (system, evaluation), review in reviews(experiment).items()
        if cache.has(review)
    ]


def _learning_curves(experiment: Experiment, cache: Cache) -> Iterator[Chart]:
    """A curve for each training that counts its errors by epoch."""
    curves = defaultdict(list)
    for system, evaluations in experiment.scores.items():
        for decoded in (stage for score in evaluations.values() for stage in decodings_of(score).values()):
            for decision, training in decoded.inputs["weights"].items():
                if (
                    training.kind == "train"
                    and cache.has(training)
                    and (errors := _read(cache, training, "facts.json").get("errors"))
                ):
                    curves[decision].append(Curve(system, [(at, 100 * error) for at, error in enumerate(errors, 1)]))
    for decision, found in curves.items():
        measure = "100 less the held-out F1" if decision == "network" else "Errors on the training data, %"
        yield Chart(decision.capitalize(), "Epoch", f"{measure}; a curve for each training", found)


def _title(system: str, evaluation: str) -> str:
    return f"{system}, {EVALUATIONS[evaluation]}"


def _read(cache: Cache, stage: Stage, name: str) -> Any:
    return json.loads((cache.path(stage) / name).read_bytes())
