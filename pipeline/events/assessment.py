"""The score stage of an experiment: each fold's official scores, and the system's output as TBF."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from evaluation.calibration import reliability
from evaluation.scores import Scores
from evaluation.significance import count_array
from learners.calibration import Calibration
from pipeline.corpus.document import Mention
from pipeline.corpus.ontology import TAC_TYPES
from pipeline.corpus.provenance import RELEASED_GOLD, TOKEN_TABLES
from pipeline.corpus.tables import mentions_in
from pipeline.corpus.tbf import format_tbf
from pipeline.corpus.token_tables import find_token_tables, read_token_table
from pipeline.corpus.token_tbf import fit_for_2015, format_token_tbf
from pipeline.events.alignment import Found
from pipeline.events.confidence import UNCALIBRATED, are_right, calibrated, scores_of
from pipeline.events.scoring import score_files, score_mentions
from pipeline.runtime.collector import collector_paused
from pipeline.runtime.files import write_text
from pipeline.runtime.parquet import read_table

CONDITIONS = ("end_to_end", "realis_on_gold", "hoppers_on_gold")

ByFold = dict[str, dict[str, list[Mention]]]
T = TypeVar("T")

logger = logging.getLogger(__name__)


@collector_paused()
def assess(
    out: Path, *, decoded: Mapping[str, Path], corpus: Path | None = None, tac_types: list[str] | None = None
) -> None:
    """Write `scores.json` as {fold: {condition: scores}}, and `pooled.json` with the scores by type and genre.

    Beside its conditions a fold has the `reliability` of its confidences.
    Each condition gets a TBF file of all folds, and an array of their counts for the bootstrap.
    If `corpus` came with token-style gold, that is what the system is scored against, as it was in 2015.
    If all the gold's types are TAC's, only `tac_types` are scored.
    """
    released = corpus if corpus and (corpus / RELEASED_GOLD).exists() else None
    scores: dict[str, dict[str, object]] = {fold: {} for fold in decoded}
    gold = {fold: read_decoded(folder, "gold") for fold, folder in decoded.items()}
    labels = {(m.type, m.realis) for part in gold.values() for found in part.values() for m in found}
    scored = tac_types if {name for name, _ in labels} <= set(TAC_TYPES) else None
    pooled: dict[str, Scores] = {}
    for condition in CONDITIONS:
        predicted = {fold: read_decoded(folder, condition) for fold, folder in decoded.items()}
        if condition == "end_to_end":
            predicted = with_confidences(predicted, gold, decoded)
            for fold, found in predicted.items():
                rated = [row for row in _rows(found) if row[1].confidence is not None]
                scores[fold]["reliability"] = reliability(scores_of(rated), are_right(rated, _rows(gold[fold])))
        write_text(out / f"{condition}.tbf", format_tbf(_together(predicted.values()), run="sluice"))
        if condition == "realis_on_gold" and not any(realis for _, realis in labels):
            continue
        folds = []
        for fold, found in predicted.items():
            submission = out / f"{condition}.tokens.tbf"
            folds.append(
                score_as_in_2015(released, found, submission)
                if released
                else score_mentions(gold[fold], found, types=scored)
            )
            scores[fold][condition] = folds[-1].to_json()
        pooled[condition] = Scores(_together(each.documents for each in folds), rules=folds[0].rules)
        np.save(out / f"{condition}.npy", count_array(pooled[condition]))
    write_text(out / "scores.json", json.dumps(scores))
    names = {pooled["end_to_end"].rules.edition.spelling(name): name for name in sorted(name for name, _ in labels)}
    types = {names.get(name, name): counts for name, counts in pooled["end_to_end"].per_type.items()}
    genres = _by_genre(pooled, decoded.values())
    write_text(out / "pooled.json", json.dumps({"types": types, "genres": genres, "scored_types": scored}))


def with_confidences(predicted: ByFold, gold: ByFold, decoded: Mapping[str, Path]) -> ByFold:
    """Each fold's raw scores are calibrated on the nuggets of the other folds, so a fold alone gets no confidences."""
    raw = {fold: _rows(predicted[fold]) for fold, folder in decoded.items() if (folder / UNCALIBRATED).exists()}
    right, finished = {fold: are_right(rows, _rows(gold[fold])) for fold, rows in raw.items()}, dict(predicted)
    for fold, rows in raw.items():
        others = [other for other in raw if other != fold]
        scores = scores_of([row for other in others for row in raw[other]])
        fitted = Calibration.fit(scores, np.concatenate([right[other] for other in others])) if len(scores) else None
        finished[fold] = {doc_id: [] for doc_id in predicted[fold]}
        for doc_id, mention in calibrated(rows, fitted):
            finished[fold][doc_id].append(mention)
    return finished


def _rows(documents: Mapping[str, list[Mention]]) -> Found:
    return [(doc_id, mention) for doc_id, mentions in documents.items() for mention in mentions]


def _together(folds: Iterable[Mapping[str, T]]) -> dict[str, T]:
    """In order of document id."""
    return dict(sorted(item for fold in folds for item in fold.items()))


def _by_genre(pooled: Mapping[str, Scores], decoded: Iterable[Path]) -> dict[str, dict[str, object]]:
    genres = defaultdict(set)
    for folder in decoded:
        for row in read_table(folder / "documents.parquet").to_pylist():
            genres[row["genre"]].add(row["doc_id"])

    def among(scores: Scores, doc_ids: set[str]) -> object:
        return replace(scores, documents={k: v for k, v in scores.documents.items() if k in doc_ids}).to_json()

    return {
        genre: {"documents": len(doc_ids), **{condition: among(found, doc_ids) for condition, found in pooled.items()}}
        for genre, doc_ids in sorted(genres.items())
    }


def score_as_in_2015(corpus: Path, predicted: Mapping[str, list[Mention]], submission: Path) -> Scores:
    """Write the mentions with the ids of the release's tokens, and score that file against the released gold."""
    tables = {name: read_token_table(path) for name, path in find_token_tables(corpus / TOKEN_TABLES).items()}
    fitted, changes = fit_for_2015(dict(sorted(predicted.items())), tables)
    for change in changes:
        logger.warning("%s: %s", submission.name, change)
    write_text(submission, format_token_tbf(fitted, tables, "sluice"))
    return score_files(corpus / RELEASED_GOLD, submission, tokens=corpus / TOKEN_TABLES, edition=2015)


def read_decoded(folder: Path, name: str) -> dict[str, list[Mention]]:
    doc_ids = read_table(folder / "documents.parquet")["doc_id"].to_pylist()
    return mentions_in(read_table(folder / f"{name}.parquet"), doc_ids)
