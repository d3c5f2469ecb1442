"""Loading a model ahead of the shards: so that a faulty one is refused early, and workers start while input is read."""

import json
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import cast

from pipeline.annotation.layers import data_of, language_of
from pipeline.runtime.cache import Cache
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import IN_PROCESS, Files, Stage

LARGE_BYTES = 2**20  # of input. Less is read at once, and may need no workers


def load_ahead(extract: Stage, source: Stage, cache: Cache) -> None:
    folder, settings = cast(Files, extract.inputs["model"]).path, extract.settings
    load_model = partial(_load_model, folder, settings["version"], json.dumps(settings["families"]))
    sizes = (file.stat().st_size for file in cast(Files, source.inputs["source"]).members if file.exists())
    has_workers = cache.executor.workers > 1 and extract.parallel_from != IN_PROCESS
    if has_workers and any(size > LARGE_BYTES for size in accumulate(sizes)):
        cache.executor.warm_up(partial(_warm_up, load_model, language_of(source)))
    else:
        load_model()


def _load_model(folder: Path, version: str, families: str) -> None:
    from pipeline.events.application import load_once

    load_once(folder, version, families)


def _warm_up(load_model: Callable[[], None], language: str) -> None:
    from pipeline.annotation import spacy_models

    load_model()
    if isinstance(spacy := data_of("syntax", language), Resource):
        spacy_models.load(spacy.path)
