"""Brown clusters from the training text, for the languages that Sluice has none of."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from learners.brown import BrownClustering
from pipeline.annotation.reading import read_tokens
from pipeline.lexicons.clustering import count_bigrams
from pipeline.lexicons.table import look_up, strings, write_lexicon
from pipeline.runtime.parquet import LABEL, read_table

SCHEMA = pa.schema({"cluster": LABEL})
LEAST_COUNT = 2


def learn(out: Path, *, syntax: Path, classes: int) -> None:
    """Of words in lower case, or of characters. No label is read, so all folds share them."""
    tokens = read_tokens({"syntax": syntax}, ["word"])
    own = tokens.word.to_list()
    words, counts, bigrams = count_bigrams(" ".join(own[a:b]) for a, b in pairwise(tokens.table.sentence_bounds))
    kept = 1 + np.flatnonzero(counts[1:] >= LEAST_COUNT)
    paths = BrownClustering(classes).fit_predict(bigrams[kept][:, kept], counts[kept]) if len(kept) > 1 else []
    write_lexicon(out, [words[at] for at in kept[: len(paths)]], pa.table({"cluster": pa.array(paths, pa.string())}))


def annotate(*, syntax: Path, clusters: Path) -> pa.Table:
    return look_up(clusters, [pc.utf8_lower(strings(read_table(syntax, ["word"]), "word"))], SCHEMA)
