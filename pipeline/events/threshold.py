"""The threshold stage: how readily a trained system calls a token a nugget, set on held-out documents."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from learners.crf import OUTSIDE
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.tables import documents_in, mentions_in
from pipeline.events.examples import METHOD_COLUMNS, Question
from pipeline.events.extraction import read_matrix
from pipeline.events.extractor import by_document, decide
from pipeline.events.scoring import score_mentions
from pipeline.events.weights import Weights
from pipeline.runtime.parquet import read_table

STEPS = np.linspace(-0.5, 0.5, 21)  # in units of the median lead of a token's best label over its second


def tune(out: Path, *, weights: Path, corpus: Path, layers: Mapping[str, Path], matrix: Path) -> None:
    """Add to the outside label the bias with the best type F1, smoothed over its neighbours against noise."""
    trained, tokens, features = Weights.load(weights), read_tokens(layers, METHOD_COLUMNS), read_matrix(matrix)
    texts = {document.id: document.text for document in documents_in(read_table(corpus / "documents"))}
    gold, scores = mentions_in(read_table(corpus / "mentions"), texts), trained.scores(features)

    def biased(outside: float) -> Weights:
        bias = trained.arrays.get("bias", 0) + outside * (np.arange(scores.shape[1]) == OUTSIDE)
        return Weights(trained.arrays | {"bias": bias.astype(np.float32)}, trained.facts | {"outside_bias": outside})

    def f1(bias: float) -> float:
        found = by_document(decide("nuggets", biased(bias), Question(tokens, [], features, texts)), texts)
        return np.nan_to_num(score_mentions(gold, found).micro("mention_type").f1)

    leads = np.diff(np.sort(scores)[:, -2:])
    biases = STEPS * (np.median(leads) if leads.size else 0)
    smoothed = np.convolve(np.pad([f1(bias) for bias in biases], 1, "edge"), [1, 2, 1], "valid")
    biased(float(biases[np.lexsort((abs(biases), -smoothed))[0]])).save(out)
