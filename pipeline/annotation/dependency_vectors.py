"""Each token's dependency-based embedding."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.lexicons.table import PACKED, look_up, strings
from pipeline.runtime.parquet import read_table

SCHEMA = pa.schema({"vector": PACKED})


def annotate(*, syntax: Path, dependency_vectors: Path) -> pa.Table:
    tokens = read_table(syntax, ["word", "lemma"])
    spellings = [strings(tokens, "lemma"), pc.utf8_lower(strings(tokens, "word"))]
    return look_up(dependency_vectors, spellings, SCHEMA).rename_columns(["dependency_vector"])
