"""The extract stage: a model on one shard of a user's documents."""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from pathlib import Path

import pyarrow as pa

from pipeline.annotation.layers import LAYERS
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.tables import documents_in, mention_table
from pipeline.events.alignment import gold_in
from pipeline.events.extractor import Extractor, by_document
from pipeline.events.model import load_model
from pipeline.events.sections import decide_hoppers, find_events
from pipeline.runtime.parquet import read_table


def extract(
    *,
    model: Path,
    version: str,
    families: Mapping[str, list[str]],
    documents: Path,
    layers: Mapping[str, Path],
    lexicons: Mapping[str, Path],
    nuggets: Path | None = None,
    threshold: float | None = None,
) -> pa.Table:
    """`lexicons` has the data of the layers that are looked up here, and not stored.

    With `nuggets`, those are kept with their types and realis, and only the hoppers are decided.
    """
    extractor = load_once(model, version, json.dumps(families))
    texts = {document.id: document.text for document in documents_in(read_table(documents))}
    looked_up = {name: _look_up(name, layers["syntax"], data) for name, data in lexicons.items()}
    tokens = read_tokens({**layers, **looked_up}, extractor.columns)
    if nuggets:
        found = decide_hoppers(extractor, tokens, gold_in(read_table(nuggets)))
    else:
        found = find_events(extractor, tokens, texts, threshold)
    return mention_table(by_document(found, texts))


def _look_up(name: str, syntax: Path, data: Path) -> pa.Table:
    return import_module(f"pipeline.annotation.{name}").annotate(syntax=syntax, **{str(LAYERS[name].data): data})


@lru_cache(maxsize=1)
def load_once(model: Path, version: str, families: str) -> Extractor:
    """A process loads a model once. `version` tells apart the models that one folder has held."""
    return load_model(model, json.loads(families))
