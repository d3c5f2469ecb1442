"""Cross-validation folds. A fold is a choice of documents, and so of rows."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.errors import SluiceError
from pipeline.runtime.digests import digest
from pipeline.runtime.parquet import read_table, write_table

FILE = "folds.parquet"
SLICES = 10  # each member of an ensemble stops on another one, so that the ensemble learns from every document
SCHEMA = pa.schema({"doc_id": pa.string(), "fold": pa.int32()})


def split(out: Path, *, corpus: Path, folds: int, seed: int, table: str = "mentions") -> None:
    """Deal the documents to folds 1, 2, ... in a seeded order that their ids alone decide."""
    doc_ids = sorted(all_documents(corpus), key=lambda doc_id: digest([seed, doc_id]))
    if len(doc_ids) < folds:
        raise SluiceError(
            f"The corpus has {len(doc_ids)} documents, too few for {folds} folds. "
            "Lower --folds, or give --folds 0 with a --test-corpus."
        )
    numbers = np.arange(len(doc_ids)) % max(folds, 1) + 1
    with_gold = read_table(corpus / table, ["doc_id"])["doc_id"].unique().to_pylist()
    if folds and len(set(numbers[np.isin(doc_ids, with_gold)])) < 2:
        gold = "events" if table == "mentions" else table
        raise SluiceError(
            f"All the corpus's {gold} fall in one fold, which leaves its training nothing to learn. "
            f"Add documents with {gold}, or give --folds 0 with a --test-corpus."
        )
    write_table(out / FILE, pa.table([doc_ids, numbers], schema=SCHEMA))


def slices_of(doc_ids: Sequence[str], usable: set[str], with_gold: set[str], seed: int) -> np.ndarray:
    """The slice to stop on that each document is in, or -1. There are none unless two usable ones have gold."""
    own = sorted(usable, key=lambda doc_id: (doc_id not in with_gold, digest([seed, doc_id])))
    count = min(len(with_gold & usable), SLICES)
    numbers = {doc_id: place % count for place, doc_id in enumerate(own)} if count > 1 else {}
    return np.array([numbers.get(doc_id, -1) for doc_id in doc_ids])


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
