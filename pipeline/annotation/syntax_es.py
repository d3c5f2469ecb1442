"""The syntax layer for Spanish: spaCy's tokens, with our own sentences, tags and lemmas. There is no parse."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Tokens
from pipeline.annotation.chunks import chunks
from pipeline.annotation.spacy_models import load
from pipeline.annotation.syntax import SCHEMA, token_columns
from pipeline.corpus.tables import documents_in
from pipeline.runtime.parquet import labels_of, read_table
from pipeline.spanish.tagger import Tagger

STOPS = (".", "!", "?", "…", "...")
CLOSERS = ("»", "”", "’", ")", "]", ",", ";", ":")
QUOTES = ('"', "'")  # which close if they touch the token before


def annotate(*, documents: Path, spanish: Path) -> pa.Table:
    pieces = [chunk for document in documents_in(read_table(documents)) for chunk in chunks(document)]
    if not pieces:
        return SCHEMA.empty_table()
    nlp = load("es").nlp
    columns = token_columns(nlp, [nlp.make_doc(piece.text) for piece in pieces], pieces)
    columns["starts_sentence"] = _sentence_starts(Tokens.of(pa.table(columns)))
    tags, lemmas = Tagger.load(spanish).analyse(Tokens.of(pa.table(columns)))
    zeros = np.zeros(len(tags), np.int32)
    return pa.table(columns | {"tag": tags, "lemma": lemmas, "head": zeros, "relation": labels_of(zeros, [""])}, SCHEMA)


def _sentence_starts(tokens: Tokens) -> np.ndarray:
    """After a stop and whatever closes with it, unless a small letter follows."""
    closes = tokens.word.isin(CLOSERS) | (tokens.word.isin(QUOTES) & (tokens.begin == tokens.shift(-1).end))
    goes_on = closes | tokens.word.isin(STOPS) | tokens.word.test(lambda word: word[0].islower())
    return tokens.starts_passage | (tokens.before(~closes).word.isin(STOPS) & ~goes_on)
