"""The first layer: tokens and sentences, with tags, lemmas and a dependency parse. Other layers share its rows."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from pipeline.annotation import spacy_models
from pipeline.annotation.chunks import Chunk, chunks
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
PARSER = ("tok2vec", "tagger", "parser")
LEMMATIZER = ("attribute_ruler", "lemmatizer")


def annotate(*, documents: Path, spacy: Path) -> pa.Table:
    pieces = [chunk for document in documents_in(read_table(documents)) for chunk in chunks(document)]
    if not pieces:
        return SCHEMA.empty_table()
    nlp = spacy_models.load(spacy, *PARSER, *LEMMATIZER)
    docs = spacy_models.run(nlp, (nlp.make_doc(piece.text) for piece in pieces), disable=LEMMATIZER)
    columns = token_columns(nlp, docs, pieces) | parse_columns(nlp, docs)
    word, tag = columns["word"], columns["tag"]
    _, example, kind = np.unique(
        word.indices.to_numpy().astype(np.int64) << 16 | tag.indices.to_numpy(), return_index=True, return_inverse=True
    )
    distinct = zip(word.take(example).to_pylist(), tag.take(example).to_pylist(), strict=True)
    lemma = pa.array([_lemma(spacy, *pair) for pair in distinct]).dictionary_encode().take(kind)
    return pa.table(columns | {"lemma": lemma}, SCHEMA)


def token_columns(nlp: Language, docs: list[Doc], pieces: list[Chunk]) -> dict[str, Any]:
    """The words of the pieces, their places in the raw source, and any sentences that spaCy has found."""
    sizes, places = [len(doc) for doc in docs], _numbers(docs, "IDX")
    characters = np.array([len(piece.offsets) for piece in pieces])
    offsets = np.concatenate([piece.offsets for piece in pieces])
    first = places + np.repeat(np.cumsum(characters) - characters, sizes)
    doc_ids = pa.array([piece.doc_id for piece in pieces]).dictionary_encode()
    return {
        "doc_id": doc_ids.take(np.arange(len(docs)).repeat(sizes)),
        "begin": offsets[first],
        "end": offsets[first + _numbers(docs, "LENGTH") - 1] + 1,
        "starts_passage": places == 0,
        "starts_sentence": (_numbers(docs, "SENT_START") == 1) | (places == 0),
        "word": spacy_models.strings(nlp, spacy_models.attribute(docs, "ORTH")),
    }


def parse_columns(nlp: Language, docs: list[Doc]) -> dict[str, Any]:
    tag, relation = (spacy_models.strings(nlp, spacy_models.attribute(docs, name)) for name in ("TAG", "DEP"))
    return {"tag": tag, "head": _numbers(docs, "HEAD"), "relation": relation}


def _numbers(docs: list[Doc], name: str) -> np.ndarray:
    return spacy_models.attribute(docs, name).astype(np.int64)


@lru_cache(maxsize=200_000)
def _lemma(spacy: Path, word: str, tag: str) -> str:
    """spaCy's rules are slow, so they run once for each word and tag, not for each token."""
    from spacy.tokens import Doc

    nlp = spacy_models.load(spacy, *PARSER, *LEMMATIZER)
    doc = Doc(nlp.vocab, [word], tags=[tag])
    for name in LEMMATIZER:
        nlp.get_pipe(name)(doc)
    return doc[0].lemma_.lower()
