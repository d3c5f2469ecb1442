"""The count stage of an ablation: what the bootstrap needs to tell two variants of a decision apart."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from evaluation.documents import Rules
from evaluation.significance import count_array
from pipeline.corpus.tables import mentions_in
from pipeline.events.alignment import Found
from pipeline.events.extractor import by_document, decide
from pipeline.events.scoring import score_mentions
from pipeline.events.unseen import LabelledCorpus
from pipeline.events.weights import Weights
from pipeline.runtime.collector import collector_paused


@collector_paused()
def count_decision(
    out: Path,
    *,
    decision: str,
    corpus: Path,
    layers: Mapping[str, Path],
    matrix: Path,
    weights: Mapping[str, Path],
    folds: Path | None = None,
) -> None:
    """The decisions before this one are gold. A fold is rows of `matrix`, so no feature is extracted.

    Realis is not counted where the gold has none, since any answer would be right.
    """
    whole, found = LabelledCorpus(corpus, layers), Found()
    if decision == "realis" and not any(whole.mentions["realis"].to_pylist()):
        return
    for fold, folder in weights.items():
        question = whole.unseen(folds, int(fold) if folds else None).question(decision, matrix)
        found += decide(decision, Weights.load(folder), question)
    gold = mentions_in(whole.mentions, whole.documents["doc_id"].to_pylist())
    scores = score_mentions(gold, by_document(found, gold), rules=Rules(hoppers=decision == "hoppers"))
    np.save(out / "counts.npy", count_array(scores))
