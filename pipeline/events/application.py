"""The extract stage: a model on one shard of a user's documents."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import pyarrow as pa

from pipeline.annotation.reading import read_tokens
from pipeline.corpus.tables import documents_in, mention_table
from pipeline.events.alignment import gold_in
from pipeline.events.extractor import Extractor, by_document
from pipeline.events.model import load_model
from pipeline.runtime.parquet import read_table


def extract(
    *,
    model: Path,
    version: str,
    families: Mapping[str, list[str]],
    documents: Path,
    layers: Mapping[str, Path],
    nuggets: Path | None = None,
    threshold: float | None = None,
) -> pa.Table:
    """With `nuggets`, those are kept with their types and realis, and only the hoppers are decided."""
    extractor = load_once(model, version, json.dumps(families))
    texts = {document.id: document.text for document in documents_in(read_table(documents))}
    tokens = read_tokens(layers, extractor.columns)
    if nuggets:
        found = extractor.decide_hoppers(tokens, gold_in(read_table(nuggets)))
    else:
        found = extractor.find_events(tokens, texts, threshold=threshold)
    return mention_table(by_document(found, texts))


@lru_cache(maxsize=1)
def load_once(model: Path, version: str, families: str) -> Extractor:
    """A process loads a model once. `version` tells apart the models that one folder has held."""
    return load_model(model, json.loads(families))
