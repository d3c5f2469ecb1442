"""The check that what is scored was not trained on."""

from pathlib import Path

from pipeline.errors import SluiceError
from pipeline.runtime.parquet import read_table


def refuse_shared(out: Path, *, corpus: Path, test: Path) -> None:
    """A shared id alone is no leak, since two corpora may number their documents alike."""
    if shared := sorted(doc_id for doc_id, _ in _documents(corpus) & _documents(test)):
        raise SluiceError(
            f'The test corpus shares {len(shared)} of its documents with the training corpus, such as "{shared[0]}", '
            "so its scores would be too high. Remove them from one of the two. Does one folder hold the other?"
        )


def _documents(corpus: Path) -> set[tuple[str, str]]:
    rows = read_table(corpus / "documents", ["doc_id", "text"]).to_pylist()
    return {(row["doc_id"], row["text"]) for row in rows if row["text"].strip()}
