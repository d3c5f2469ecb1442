"""Each token's Brown cluster, as a bit path."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.lexicons.table import look_up, strings
from pipeline.runtime.parquet import LABEL, read_table

SCHEMA = pa.schema({"cluster": LABEL})


def annotate(*, syntax: Path, clusters: Path) -> pa.Table:
    tokens = read_table(syntax, ["word", "lemma"])
    word = strings(tokens, "word")
    return look_up(clusters, [strings(tokens, "lemma"), word, pc.utf8_lower(word)], SCHEMA)
