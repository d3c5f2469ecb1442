"""The stages that learn and score the Spanish tagger and lemmatiser."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Tokens
from learners.crf import Crf
from pipeline.spanish.ancora import Word, read_sentences
from pipeline.spanish.lemmas import learn_rules
from pipeline.spanish.tagger import Tagger, evidence, sentences_in

EPOCHS, MARGIN = 8, 20.0
LEAST_WEIGHT = 0.5  # smaller ones are dropped, which keeps the file small


def train(out: Path, *, words: Path) -> None:
    fit(read_sentences(words)).save(out)


def score(out: Path, *, words: Path, weights: Path) -> None:
    (out / "scores.json").write_text(json.dumps(accuracy(Tagger.load(weights), read_sentences(words))))


def fit(sentences: list[list[Word]]) -> Tagger:
    words, tokens = _flattened(sentences)
    tags, labels = np.unique([word.tag for word in words], return_inverse=True)
    features, crf = evidence(tokens), Crf(epochs=EPOCHS, margin=MARGIN, miss_margin=MARGIN)
    crf.fit(features.csr(), labels, sentences_in(tokens), np.zeros(len(words), np.int32))
    weights = np.where(abs(crf.weights_) < LEAST_WEIGHT, 0, crf.weights_)
    kept = weights.any(axis=1)
    rules = learn_rules((word.word.lower(), word.tag, word.lemma) for word in words)
    return Tagger(tags.tolist(), rules, features.ids[crf.columns_][kept], weights[kept], crf.transitions_)


def accuracy(tagger: Tagger, sentences: list[list[Word]]) -> dict[str, float]:
    """In percent of the rows that are one word, since only those have the corpus's own labels."""
    words, tokens = _flattened(sentences)
    found = [each for each in zip(words, *tagger.analyse(tokens), strict=True) if not each[0].is_piece]
    return {
        "tags": 100 * sum(word.tag == tag for word, tag, _ in found) / max(len(found), 1),
        "lemmas": 100 * sum(word.lemma == lemma for word, _, lemma in found) / max(len(found), 1),
    }


def _flattened(sentences: list[list[Word]]) -> tuple[list[Word], Tokens]:
    words = [word for sentence in sentences for word in sentence]
    starts = [not place for sentence in sentences for place in range(len(sentence))]
    return words, Tokens.of(
        pa.table({"word": pa.array([word.word for word in words]).dictionary_encode(), "starts_sentence": starts})
    )
