"""The calibrate stage: what a system's raw scores are worth, learned on documents that its weights have not seen."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from pipeline.events.alignment import gold_in
from pipeline.events.confidence import fit_calibration, save_calibration
from pipeline.events.extra import EXTRA
from pipeline.events.extractor import propose
from pipeline.events.folds import FILE, SCHEMA, all_documents
from pipeline.events.unseen import LabelledCorpus
from pipeline.events.weights import Weights
from pipeline.runtime.collector import collector_paused
from pipeline.runtime.digests import digest
from pipeline.runtime.parquet import read_table, write_table

ONE_IN = 5


def cut_slice(out: Path, *, corpus: Path, seed: int) -> None:
    """Fold 1 is a fifth of the documents with events and of the others. It is empty unless two have events.

    An extra corpus is unlike the documents that the system will read, and stays out of it.
    """
    with_events = set(read_table(corpus / "mentions", ["doc_id"])["doc_id"].to_pylist())
    own = [doc_id for doc_id in all_documents(corpus) if not doc_id.startswith(EXTRA)]
    own.sort(key=lambda doc_id: (doc_id not in with_events, digest([seed, doc_id])))
    chosen = own[1::ONE_IN] if len(with_events.intersection(own)) > 1 else []
    write_table(out / FILE, pa.table([chosen, [1] * len(chosen)], schema=SCHEMA))


@collector_paused()
def calibrate(
    out: Path,
    *,
    weights: Path,
    corpus: Path,
    layers: Mapping[str, Path],
    matrix: Path,
    folds: Path | None = None,
    fold: int | None = None,
) -> None:
    """On the whole corpus, or on one fold of it. Where that has no candidate, the folder stays empty."""
    unseen = LabelledCorpus(corpus, layers).unseen(folds, fold)
    if len(unseen.tokens):
        candidates = propose(Weights.load(weights), unseen.question("nuggets", matrix), rejected=True)
        save_calibration(fit_calibration(candidates, gold_in(unseen.mentions)), out)
