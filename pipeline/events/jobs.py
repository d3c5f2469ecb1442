"""Training and extraction as the command line runs them: the same stages as Luigi's, in a straight line."""

import json
import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pipeline.corpora import held_out
from pipeline.corpus.document import Document
from pipeline.corpus.ontology import type_key
from pipeline.errors import FileError, SluiceError
from pipeline.events import graph, model_graph
from pipeline.events.manifest import has_confidences, holds_only_a_model, read_manifest
from pipeline.events.publishing import copy_model
from pipeline.events.system import System
from pipeline.events.systems import DEFAULT_DATALESS, READY_NEURAL
from pipeline.events.variants import resolve_system
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage
from pipeline.sheets.stages import described
from pipeline.translation.options import Translation
from pipeline.translation.stages import Translated

logger = logging.getLogger(__name__)


def check_model_target(folder: Path) -> None:
    """Training replaces an earlier model, and nothing else."""
    is_empty = folder.is_dir() and all(path.name == ".DS_Store" for path in folder.iterdir())
    if folder.exists() and not is_empty and not holds_only_a_model(folder):
        raise FileError(folder, "holds something other than a Sluice model. Name a new or empty folder.")


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**32:
        raise SluiceError(f"--seed is {seed}. Give a number from 0 to {2**32 - 1}.")


def check_threshold(threshold: float | None, *, given_nuggets: bool) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise SluiceError(f"--threshold is {threshold:g}. Give a confidence from 0 to 1, such as 0.7.")
    if threshold is not None and given_nuggets:
        raise SluiceError("--threshold chooses nuggets, and --nuggets gives them. Leave one of the two out.")


def train_model(corpus: Stage, system: System, folder: Path, cache: Cache, *, seed: int, dev: Stage | None) -> None:
    check_seed(seed)
    if system.is_dataless:
        raise SluiceError(f'"{system.name}" learns from no corpus. Run `sluice extract INPUT --system {system.name}`.')
    model = model_graph.model(corpus, system, seed, dev)
    cache.build_all(*graph.encoders_of([system]), corpus, *([held_out(corpus, dev)] if dev else []), model)
    check_model_target(folder)
    copy_model(cache.path(model), folder.resolve())
    if not has_confidences(read_manifest(folder)):
        logger.warning("%s gives no confidences: too little text could be held out. Add documents or a --dev.", folder)


def dataless_system(name: str | None, ontology: str | Path | None, *, has_model: bool) -> System | None:
    """The system that `extract` fits on an ontology, if it has no model."""
    if has_model:
        if name or ontology:
            option = "--system" if name else "--ontology"
            raise SluiceError(f"A model has its own system and types. Leave out --model or {option}.")
        return None
    return dataless_variant(name, ontology)


def dataless_variant(name: str | None, ontology: str | Path | None) -> System:
    """Where there is no corpus, "neural" is the default extractor with an encoder."""
    system = resolve_system(READY_NEURAL.name if str(name).lower() == "neural" else name or DEFAULT_DATALESS, {})
    if not system.is_dataless:
        raise SluiceError(
            f'"{system.name}" learns from a corpus. Run `sluice train CORPUS --system {system.name} --model DIR`, '
            f"and then extract with --model DIR; or use --system {DEFAULT_DATALESS}, which needs none."
        )
    return replace(system, ontology=ontology or system.ontology)


def fitted_model(system: System, cache: Cache) -> Path:
    """The folder of a dataless system's model. Once that exists, its examples are not annotated again."""
    if not cache.has(model := model_graph.fitted(system)):
        cache.build_all(model)
    return cache.path(model)


def extract_events(
    source: Stage, model: Path, cache: Cache, *, threshold: float | None = None, translation: Translation | None = None
) -> list[Document]:
    """The documents in order of id, with the mentions that the model finds, perhaps through a `translation`."""
    stage = build_extraction(source, model, cache, threshold=threshold, translation=translation)
    return read_extraction(source, stage, cache)


def build_extraction(
    source: Stage,
    model: Path,
    cache: Cache,
    *,
    threshold: float | None,
    translation: Translation | None,
    details: bool = False,
) -> Stage:
    """The built stage that has the mentions in the shards of `source`, with their `details` if those are wanted."""
    from pipeline.events.application import load_once

    translated = Translated(source, translation) if translation else None
    stage = model_graph.extract(translated.readable if translated else source, model, threshold)
    load_once(model, stage.settings["version"], json.dumps(stage.settings["families"]))  # refuse before the slow work
    stage = translated.extracted(stage) if translated else stage
    stage = described(source, stage, translated.readable if translated else None) if details else stage
    cache.build_all(source, *(translated.checks if translated else []), stage)
    return stage


def read_extraction(source: Stage, stage: Stage, cache: Cache) -> list[Document]:
    from pipeline.corpus.tables import documents_in, mentions_in
    from pipeline.runtime.parquet import read_table

    documents = documents_in(read_table(cache.path(source) / "documents"))
    mentions = mentions_in(read_table(cache.path(stage)), (document.id for document in documents))
    return [
        replace(document, mentions=tuple(mentions[document.id])) for document in sorted(documents, key=lambda d: d.id)
    ]


def of_types(documents: list[Document], types: Iterable[str]) -> list[Document]:
    """The documents with only their mentions of these types, in any spelling."""
    keys, found = set(map(type_key, types)), {mention.type for each in documents for mention in each.mentions}
    if found and keys.isdisjoint(map(type_key, found)):
        logger.warning("--types lists none of the types that were found: %s.", ", ".join(sorted(found)))
    return [replace(d, mentions=tuple(m for m in d.mentions if type_key(m.type) in keys)) for d in documents]
