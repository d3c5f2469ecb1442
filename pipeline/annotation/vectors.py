"""Each token's word vector."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.lexicons.table import PACKED, look_up, strings
from pipeline.runtime.parquet import read_table

SCHEMA = pa.schema({"vector": PACKED})


def annotate(*, syntax: Path, vectors: Path) -> pa.Table:
    tokens = read_table(syntax, ["word", "lemma"])
    word = strings(tokens, "word")
    return look_up(vectors, [word, pc.utf8_lower(word), strings(tokens, "lemma")], SCHEMA)
