"""The concepts that each content word evokes, by Explicit Semantic Analysis."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.lexicons.table import PACKED, look_up, strings
from pipeline.runtime.parquet import LABEL, read_table

SCHEMA = pa.schema({"concepts": pa.list_(LABEL), "concept_vector": PACKED})
CONTENT_TAGS = ("NN", "VB", "JJ", "RB")


def annotate(*, syntax: Path, concepts: Path) -> pa.Table:
    tokens = read_table(syntax, ["word", "lemma", "tag"])
    is_content = pc.is_in(pc.utf8_slice_codeunits(strings(tokens, "tag"), 0, 2), pa.array(CONTENT_TAGS))
    spellings = (strings(tokens, "lemma"), pc.utf8_lower(strings(tokens, "word")))
    return look_up(concepts, [pc.if_else(is_content, spelling, "") for spelling in spellings], SCHEMA)
