"""Training and extraction as the command line runs them: the same stages as Luigi's, in a straight line."""

from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.errors import FileError
from pipeline.events import graph
from pipeline.events.manifest import MANIFEST, PROBE
from pipeline.events.publishing import copy_model
from pipeline.events.system import DECISIONS, System
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import remove
from pipeline.runtime.stage import Stage


def check_model_target(folder: Path) -> None:
    """Training replaces an earlier model, and nothing else."""
    if folder.exists():
        names = {path.name for path in folder.iterdir()} - {".DS_Store"} if folder.is_dir() else {folder.name}
        if names and not (MANIFEST in names and names <= {MANIFEST, PROBE, *DECISIONS}):
            raise FileError(folder, "holds something other than a Sluice model. Name a new or empty folder.")


def train_model(corpus: Stage, system: System, folder: Path, cache: Cache, *, seed: int) -> None:
    model = graph.model(corpus, system, seed)
    cache.build_all(corpus, model)
    check_model_target(folder)
    remove(folder.resolve())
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
