"""The first layer: tokens and sentences, with tags, lemmas and a dependency parse. Other layers share its rows."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from pipeline.annotation import spacy_models
from pipeline.annotation.chunks import Chunk, chunks
from pipeline.annotation.lemmas import Lemmatizer
from pipeline.annotation.parsing import Parser
from pipeline.corpus.tables import documents_in
from pipeline.runtime.parquet import LABEL, read_table

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

SCHEMA = pa.schema(
    {
        "doc_id": LABEL,
        "begin": pa.int32(),
        "end": pa.int32(),
        "starts_passage": pa.bool_(),
        "starts_sentence": pa.bool_(),
        "word": LABEL,
        "lemma": LABEL,  # in lower case
        "tag": LABEL,  # Penn Treebank; other languages use its names for nouns, names, verbs and numbers
        "head": pa.int32(),  # how many rows on the governor is; 0 for the root
        "relation": LABEL,
    }
)


def annotate(*, documents: Path, spacy: Path) -> pa.Table:
    pieces = [chunk for document in documents_in(read_table(documents)) for chunk in chunks(document)]
    if not pieces:
        return SCHEMA.empty_table()
    pipeline = spacy_models.load(spacy)
    columns = parsed_columns(pipeline, pieces)
    return pa.table(columns | {"lemma": pipeline.part(Lemmatizer)(columns["word"], columns["tag"])}, SCHEMA)


def parsed_columns(pipeline: spacy_models.Pipeline, pieces: list[Chunk]) -> dict[str, Any]:
    """All but the lemmas."""
    docs = [pipeline.nlp.make_doc(piece.text) for piece in pieces]
    pipeline.part(Parser)(docs)
    tags, heads, relations = spacy_models.attributes(docs, "TAG", "HEAD", "DEP").T
    tag, relation = (spacy_models.strings(pipeline.nlp, hashes) for hashes in (tags, relations))
    return token_columns(pipeline.nlp, docs, pieces) | {"tag": tag, "head": heads.view(np.int64), "relation": relation}


def token_columns(nlp: Language, docs: list[Doc], pieces: list[Chunk]) -> dict[str, Any]:
    """The words of the pieces, their places in the raw source, and any sentences that spaCy has found."""
    words, places, lengths, starts = (
        spacy_models.attributes(docs, "ORTH", "IDX", "LENGTH", "SENT_START").view(np.int64).T
    )
    sizes, characters = [len(doc) for doc in docs], np.array([len(piece.offsets) for piece in pieces])
    offsets = np.concatenate([piece.offsets for piece in pieces])
    first = places + np.repeat(np.cumsum(characters) - characters, sizes)
    doc_ids = pa.array([piece.doc_id for piece in pieces]).dictionary_encode()
    return {
        "doc_id": doc_ids.take(np.arange(len(docs)).repeat(sizes)),
        "begin": offsets[first],
        "end": offsets[first + lengths - 1] + 1,
        "starts_passage": places == 0,
        "starts_sentence": (starts == 1) | (places == 0),
        "word": spacy_models.strings(nlp, words.view(np.uint64)),
    }
