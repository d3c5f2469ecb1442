"""The syntax layer for Chinese: spaCy's words, tags and parse."""

import re
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from pipeline.annotation import spacy_models
from pipeline.annotation.chunks import Chunk, chunks
from pipeline.annotation.syntax import SCHEMA, parsed_columns
from pipeline.corpus.scripts import HAN
from pipeline.corpus.tables import documents_in
from pipeline.runtime.parquet import read_table

PENN_NAMES = {"VV": "VB", "VC": "AUXC", "VE": "AUXE", "NR": "NNP"}  # by which families know verbs and names
_GAP = re.compile(f"(?<=[{HAN}]) (?=[{HAN}])")


def annotate(*, documents: Path, spacy: Path) -> pa.Table:
    pieces = [_unwrapped(chunk, each.text) for each in documents_in(read_table(documents)) for chunk in chunks(each)]
    if not pieces:
        return SCHEMA.empty_table()
    columns = parsed_columns(spacy_models.load(spacy), pieces)
    word, tag = columns["word"], columns["tag"]
    lemmas = pa.array([normalize("NFKC", each).lower() for each in word.dictionary.to_pylist()])
    tags = pa.array([PENN_NAMES.get(each, each) for each in tag.dictionary.to_pylist()])
    return pa.table(columns | {"lemma": lemmas.take(word.indices), "tag": tags.take(tag.indices)}, SCHEMA)


def _unwrapped(chunk: Chunk, source: str) -> Chunk:
    """Chinese is wrapped in mid-word, so a line break between two characters is no space."""
    breaks = [gap.start() for gap in _GAP.finditer(chunk.text) if source[chunk.offsets[gap.start()]] in "\r\n"]
    parts = (chunk.text[before + 1 : at] for before, at in zip([-1, *breaks], [*breaks, None], strict=True))
    return Chunk(chunk.doc_id, "".join(parts), np.delete(chunk.offsets, breaks))
