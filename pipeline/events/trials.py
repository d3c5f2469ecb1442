"""The count stage of an ablation: what the bootstrap needs to tell two variants of a decision apart."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from evaluation.documents import Rules
from evaluation.significance import count_array
from features import Tokens
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.tables import documents_in, mentions_in
from pipeline.events.alignment import Found, in_text_order
from pipeline.events.examples import METHOD_COLUMNS, Question
from pipeline.events.extraction import read_matrix
from pipeline.events.extractor import by_document, decide
from pipeline.events.folds import documents_of
from pipeline.events.hoppers.labels import edges_of
from pipeline.events.scoring import score_mentions
from pipeline.events.weights import Weights
from pipeline.runtime.parquet import read_table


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
    texts = {document.id: document.text for document in documents_in(read_table(corpus / "documents"))}
    gold, tokens, features = (
        mentions_in(read_table(corpus / "mentions"), texts),
        read_tokens(layers, METHOD_COLUMNS),
        read_matrix(matrix),
    )
    given, found = in_text_order(gold), Found()
    if decision == "realis" and not any(mention.realis for _, mention in given):
        return
    owners = edges_of(given)[1] if decision == "hoppers" else slice(None)  # the mention of each row
    for fold, folder in weights.items():
        doc_ids = set(documents_of(folds, int(fold)) if folds else texts)
        held_out = tokens.doc_id.isin(doc_ids)
        is_given = np.array([doc_id in doc_ids for doc_id, _ in given], bool)
        rows = held_out if decision == "nuggets" else is_given[owners]
        part = Tokens.of(tokens.table.arrow.filter(held_out))
        mentions = [row for row in given if row[0] in doc_ids]
        found += decide(
            decision, Weights.load(folder), Question(part, mentions, features.take(np.flatnonzero(rows)), texts)
        )
    scores = score_mentions(gold, by_document(found, texts), rules=Rules(hoppers=decision == "hoppers"))
    np.save(out / "counts.npy", count_array(scores))
