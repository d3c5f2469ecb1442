"""What WordNet says of each token's lemma, in its part of speech."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.annotation import wordnet_table
from pipeline.annotation.reading import LayerRows, read_layer
from pipeline.runtime.parquet import LABEL, read_table

SCHEMA = pa.schema(
    {"supersense": LABEL} | dict.fromkeys(("synsets", "synonyms", "derived_forms", "hypernyms"), pa.list_(LABEL))
)
WORD_CLASSES = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def annotate(*, syntax: LayerRows, wordnet: Path) -> pa.Table:
    tokens = read_layer(syntax, ["lemma", "tag"]).cast(pa.schema({"lemma": pa.string(), "tag": pa.string()}))
    classes = pc.index_in(pc.utf8_slice_codeunits(tokens["tag"], 0, 2), pa.array(WORD_CLASSES))
    keys = pc.binary_join_element_wise(tokens["lemma"], pa.array(WORD_CLASSES.values()).take(classes), " ")
    distinct, table = keys.combine_chunks().dictionary_encode(null_encoding="encode"), _load(wordnet)
    rows = np.flatnonzero(pc.is_in(table["key"], distinct.dictionary))  # which is quicker than hashing all its keys
    entries = table.take(rows)
    entries = entries.take(pc.index_in(distinct.dictionary, entries["key"]))
    return entries.select(SCHEMA.names).cast(SCHEMA).take(distinct.indices)


@cache
def _load(wordnet: Path) -> pa.Table:
    return read_table(wordnet / wordnet_table.FILE).combine_chunks()
