"""The checks that come before an experiment's slow work."""

from pathlib import Path

from pipeline.errors import SluiceError
from pipeline.runtime.parquet import read_table
from pipeline.slots.claims import CLAIMS, read_claims


def refuse_shared(out: Path, *, corpus: Path, test: Path) -> None:
    """A shared id alone is no leak, and nor is a stock sentence: both the document's id and the passage must agree."""
    ours, theirs = ({(claim.source_id, claim.doc_id) for claim in read_claims(each)} for each in (corpus, test))
    if shared := sorted({source_id for source_id, _ in ours & theirs}):
        raise SluiceError(
            f'The test corpus shares {len(shared)} of its documents with the training corpus, such as "{shared[0]}", '
            "so its scores would be too high. Remove their responses from one of the two."
        )


def check_folds(out: Path, *, corpus: Path, folds: int) -> None:
    claims = read_table(corpus / CLAIMS, ["source_id", "correct"]).drop_null()
    if (count := len(claims["source_id"].unique())) < folds:
        raise SluiceError(
            f"The corpus has assessed claims in {count} documents, too few for {folds} folds. "
            "Lower --folds, or give --folds 0 with a --test-corpus."
        )
