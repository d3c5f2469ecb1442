"""Training as the command line runs it, with the same stages as Luigi's, and the choice of an extractor."""

import logging
from dataclasses import replace
from pathlib import Path

from pipeline.corpora import held_out
from pipeline.errors import FileError, SluiceError
from pipeline.events import graph, model_graph
from pipeline.events.manifest import has_confidences, holds_only_a_model, read_manifest
from pipeline.events.system import System
from pipeline.events.systems import DEFAULT_DATALESS, READY_NEURAL
from pipeline.events.variants import resolve_system
from pipeline.models import copy_model
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage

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
    if cache.missing(model := model_graph.fitted(system)):
        cache.build_all(model)
    return cache.path(model)
