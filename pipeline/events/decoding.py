"""The decode stage of an experiment: a trained system on labelled documents that it has not seen."""

from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from pipeline.annotation.reading import read_tokens
from pipeline.corpus.tables import mention_table
from pipeline.events.alignment import gold_in
from pipeline.events.confidence import UNCALIBRATED, load_calibration
from pipeline.events.extraction import read_matrix
from pipeline.events.extractor import by_document
from pipeline.events.folds import all_documents, among, documents_of
from pipeline.runtime.parquet import read_table, write_table


def decode(
    out: Path,
    *,
    kind: str,
    corpus: Path,
    layers: Mapping[str, Path],
    families: Mapping[str, list[str]],
    weights: Mapping[str, Path],
    matrix: Path | None = None,
    calibration: Path | None = None,
    folds: Path | None = None,
    fold: int | None = None,
) -> None:
    """Write the documents' ids, their gold, and the system's mentions under each of the paper's three conditions.

    Without a `calibration` the nuggets keep their raw scores, for the score stage to calibrate on the other folds.
    """
    extractor = resolve_name(kind).load(families, weights, load_calibration(calibration) if calibration else np.asarray)
    if not calibration:
        (out / UNCALIBRATED).touch()
    doc_ids = documents_of(folds, fold) if folds else all_documents(corpus)
    documents, gold = (read_table(corpus / name) for name in ("documents", "mentions"))
    documents, gold = (table.filter(among(table["doc_id"], doc_ids)) for table in (documents, gold))
    texts = dict(zip(documents["doc_id"].to_pylist(), documents["text"].to_pylist(), strict=True))
    tokens = read_tokens(layers, extractor.columns, doc_ids)
    rows = np.flatnonzero(among(read_table(layers["syntax"], ["doc_id"])["doc_id"], doc_ids))
    given = [(doc_id, mention._replace(hopper=None)) for doc_id, mention in gold_in(gold)]
    conditions = {
        "end_to_end": extractor.find_events(tokens, texts, read_matrix(matrix).take(rows) if matrix else None),
        "realis_on_gold": extractor.decide_realis(tokens, given),
        "hoppers_on_gold": extractor.decide_hoppers(tokens, given),
    }
    write_table(out / "documents.parquet", documents.select(["doc_id", "genre"]))
    write_table(out / "gold.parquet", gold)
    for name, found in conditions.items():
        write_table(out / f"{name}.parquet", mention_table(by_document(found, doc_ids)))
