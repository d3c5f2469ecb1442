"""Cross-validation folds. A fold is a choice of documents, and so of rows."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.errors import SluiceError
from pipeline.runtime.digests import digest
from pipeline.runtime.parquet import read_table, write_table

FILE = "folds.parquet"
SCHEMA = pa.schema({"doc_id": pa.string(), "fold": pa.int32()})


def split(out: Path, *, corpus: Path, folds: int, seed: int) -> None:
    """Deal the documents to folds 1, 2, ... in a seeded order that their ids alone decide."""
    doc_ids = sorted(all_documents(corpus), key=lambda doc_id: digest([seed, doc_id]))
    if len(doc_ids) < folds:
        raise SluiceError(
            f"The corpus has {len(doc_ids)} documents, too few for {folds} folds. "
            "Lower --folds, or give --folds 0 with a --test-corpus."
        )
    numbers = np.arange(len(doc_ids)) % max(folds, 1) + 1
    with_events = read_table(corpus / "mentions", ["doc_id"])["doc_id"].unique().to_pylist()
    if folds and len(set(numbers[np.isin(doc_ids, with_events)])) < 2:
        raise SluiceError(
            "All the corpus's events fall in one fold, which leaves its training nothing to learn. "
            "Add documents with events, or give --folds 0 with a --test-corpus."
        )
    write_table(out / FILE, pa.table([doc_ids, numbers], schema=SCHEMA))


def all_documents(corpus: Path) -> list[str]:
    return read_table(corpus / "documents", ["doc_id"])["doc_id"].to_pylist()


def documents_of(folds: Path | None, fold: int | None) -> list[str]:
    """The documents that a fold holds out. With no fold there are none."""
    if folds is None:
        return []
    table = read_table(folds / FILE)
    return sorted(table.filter(pc.equal(table["fold"], fold))["doc_id"].to_pylist())


def among(column: pa.ChunkedArray, doc_ids: list[str]) -> np.ndarray:
    return pc.is_in(column, pa.array(doc_ids, pa.string())).to_numpy()
