"""The first layer: tokens and sentences, with tags, lemmas and a dependency parse. Other layers share its rows."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from pipeline.annotation import spacy_models
from pipeline.annotation.chunks import chunks
from pipeline.corpus.tables import documents_in
from pipeline.runtime.parquet import LABEL, read_table

SCHEMA = pa.schema(
    {
        "doc_id": LABEL,
        "begin": pa.int32(),
        "end": pa.int32(),
        "starts_passage": pa.bool_(),
        "starts_sentence": pa.bool_(),
        "word": LABEL,
        "lemma": LABEL,  # in lower case
        "tag": LABEL,  # Penn Treebank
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

    def numbers(name: str) -> np.ndarray:
        return spacy_models.attribute(docs, name).astype(np.int64)

    sizes = [len(doc) for doc in docs]
    characters = np.array([len(piece.offsets) for piece in pieces])
    offsets = np.concatenate([piece.offsets for piece in pieces])
    first = numbers("IDX") + np.repeat(np.cumsum(characters) - characters, sizes)
    word, tag, relation = (spacy_models.strings(nlp, spacy_models.attribute(docs, n)) for n in ("ORTH", "TAG", "DEP"))
    _, example, kind = np.unique(
        word.indices.to_numpy().astype(np.int64) << 16 | tag.indices.to_numpy(), return_index=True, return_inverse=True
    )
    distinct = zip(word.take(example).to_pylist(), tag.take(example).to_pylist(), strict=True)
    columns = {
        "doc_id": pa.array([piece.doc_id for piece in pieces])
        .dictionary_encode()
        .take(np.arange(len(docs)).repeat(sizes)),
        "begin": offsets[first],
        "end": offsets[first + numbers("LENGTH") - 1] + 1,
        "starts_passage": numbers("IDX") == 0,
        "starts_sentence": (numbers("SENT_START") == 1) | (numbers("IDX") == 0),
        "word": word,
        "lemma": pa.array([_lemma(spacy, *pair) for pair in distinct]).dictionary_encode().take(kind),
        "tag": tag,
        "head": numbers("HEAD"),
        "relation": relation,
    }
    return pa.table(columns, SCHEMA)


@lru_cache(maxsize=200_000)
def _lemma(spacy: Path, word: str, tag: str) -> str:
    """spaCy's rules are slow, so they run once for each word and tag, not for each token."""
    from spacy.tokens import Doc

    nlp = spacy_models.load(spacy, *PARSER, *LEMMATIZER)
    doc = Doc(nlp.vocab, [word], tags=[tag])
    for name in LEMMATIZER:
        nlp.get_pipe(name)(doc)
    return doc[0].lemma_.lower()
