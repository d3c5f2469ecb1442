"""The decode stage of an experiment: a trained system on labelled documents that it has not seen."""

from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from pipeline.corpus.tables import mention_table
from pipeline.events.alignment import Found
from pipeline.events.confidence import UNCALIBRATED, load_calibration
from pipeline.events.extractor import by_document, decide
from pipeline.events.unseen import LabelledCorpus
from pipeline.runtime.collector import collector_paused
from pipeline.runtime.parquet import write_table


@collector_paused()
def decode(
    out: Path,
    *,
    kind: str,
    corpus: Path,
    layers: Mapping[str, Path],
    families: Mapping[str, list[str]],
    weights: Mapping[str, Path],
    matrices: Mapping[str, Path],
    calibration: Path | None = None,
    folds: Path | None = None,
    fold: int | None = None,
) -> None:
    """Write the documents' ids, their gold, and the system's mentions under each of the paper's three conditions.

    `matrices` are the features of the corpus's tokens and gold, for the decisions that need not extract them again.
    Without a `calibration` the nuggets keep their raw scores, for the score stage to calibrate on the other folds.
    """
    families = {**families, "nuggets": []} if "nuggets" in matrices else families  # whose columns are slow to read
    extractor = resolve_name(kind).load(families, weights, load_calibration(calibration) if calibration else np.asarray)
    if not calibration:
        (out / UNCALIBRATED).touch()
    unseen = LabelledCorpus(corpus, layers, extractor.columns).unseen(folds, fold)
    conditions: dict[str, Found] = {"end_to_end": [], "realis_on_gold": [], "hoppers_on_gold": []}
    for part in unseen.parts():
        features = part.features("nuggets", matrices["nuggets"]) if "nuggets" in matrices else None
        conditions["end_to_end"] += extractor.find_events(part.tokens, part.texts, features)
        for name, decide_anew in (("realis", extractor.decide_realis), ("hoppers", extractor.decide_hoppers)):
            conditions[f"{name}_on_gold"] += (
                decide(name, extractor.weights[name], part.question(name, matrices[name]))
                if name in matrices
                else decide_anew(part.tokens, part.given)
            )
    write_table(out / "documents.parquet", unseen.documents.select(["doc_id", "genre"]))
    write_table(out / "gold.parquet", unseen.mentions)
    for name, found in conditions.items():
        write_table(out / f"{name}.parquet", mention_table(by_document(found, unseen.doc_ids)))
