"""Training and extraction as the command line runs them: the same stages as Luigi's, in a straight line."""

from dataclasses import replace
from pathlib import Path

from pipeline.corpora import held_out
from pipeline.corpus.document import Document
from pipeline.errors import FileError, SluiceError
from pipeline.events import graph
from pipeline.events.manifest import holds_only_a_model
from pipeline.events.publishing import copy_model
from pipeline.events.system import System
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage


def check_model_target(folder: Path) -> None:
    """Training replaces an earlier model, and nothing else."""
    is_empty = folder.is_dir() and all(path.name == ".DS_Store" for path in folder.iterdir())
    if folder.exists() and not is_empty and not holds_only_a_model(folder):
        raise FileError(folder, "holds something other than a Sluice model. Name a new or empty folder.")


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**32:
        raise SluiceError(f"--seed is {seed}. Give a number from 0 to {2**32 - 1}.")


def train_model(corpus: Stage, system: System, folder: Path, cache: Cache, *, seed: int, dev: Stage | None) -> None:
    check_seed(seed)
    model = graph.model(corpus, system, seed, dev)
    cache.build_all(corpus, *([held_out(corpus, dev)] if dev else []), model)
    check_model_target(folder)
    copy_model(cache.path(model), folder.resolve())


def extract_events(source: Stage, model: Path, cache: Cache) -> list[Document]:
    """The documents in order of id, with the mentions that the model finds."""
    from pipeline.corpus.tables import documents_in, mentions_in
    from pipeline.events.application import load_once
    from pipeline.runtime.parquet import read_table

    stage = graph.extract(source, model)
    load_once(model, stage.settings["version"])  # a model that cannot run is refused before the slow work
    cache.build_all(source, stage)
    documents = documents_in(read_table(cache.path(source) / "documents"))
    mentions = mentions_in(read_table(cache.path(stage)), (document.id for document in documents))
    return [
        replace(document, mentions=tuple(mentions[document.id])) for document in sorted(documents, key=lambda d: d.id)
    ]
