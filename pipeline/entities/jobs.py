"""Training and extraction as the command line runs them: the same stages as Luigi's, in a straight line."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pipeline.corpora import held_out
from pipeline.corpus.document import Document
from pipeline.encoders import stages as encoders
from pipeline.entities import model_graph
from pipeline.entities.graph import Reader
from pipeline.entities.mention import NAME, Named
from pipeline.errors import FileError
from pipeline.events.jobs import check_model_target, check_seed
from pipeline.languages import language_code, spelled
from pipeline.models import copy_model
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Files, Stage


class Entities(list[Named]):
    """The mentions of some `documents`, in order of document and offset."""

    def __init__(self, mentions: Iterable[Named], documents: list[Document], *, has_kb: bool) -> None:
        super().__init__(mentions)
        self.documents, self.has_kb = documents, has_kb

    def summary(self) -> str:
        from evaluation.report import counted

        names, linked = sum(each.kind == NAME for each in self), sum(each.is_linked for each in self)
        clusters = counted(len({each.link for each in self if not each.is_linked}), "cluster")
        found = f"{counted(names, 'name')} and {counted(len(self) - names, 'nominal')}"
        links = f"{linked:,} linked, and {len(self) - linked:,} NIL" if self.has_kb else "With no --kb, all are NIL"
        return f"{found} in {counted(len(self.documents), 'document')}. {links}, in {clusters}."


def train_model(corpus: Stage, reader: Reader, folder: Path, cache: Cache, *, seed: int, dev: Stage | None) -> None:
    check_seed(seed)
    model, network = model_graph.model(corpus, reader, seed, dev), reader.system.network
    checks = [*([encoders.encoder(network)] if network else []), corpus, *([held_out(corpus, dev)] if dev else [])]
    cache.build_all(*checks, model)
    check_model_target(folder)
    copy_model(cache.path(model), folder.resolve())


def model_language(folder: Path, manifest: dict[str, Any], typed: str | None) -> str:
    if typed and (language := language_code(typed)) != manifest["language"]:
        problem = f"was trained on {spelled(manifest['language'])}, and cannot read {spelled(language)}."
        raise FileError(folder, f"{problem} Train one with --language {language}.")
    return manifest["language"]


def extract_entities(
    source: Stage, folder: Path, manifest: dict[str, Any], cache: Cache, *, kb: Files | None, given: bool
) -> Entities:
    from pipeline.corpus.tables import documents_in
    from pipeline.entities.assessment import finished
    from pipeline.entities.model import check_features
    from pipeline.entities.tables import named_in
    from pipeline.runtime.parquet import read_table

    check_features(folder, manifest["fingerprints"])
    stage = model_graph.extract(source, folder, manifest, kb, given=given)
    cache.build_all(source, stage)
    documents = sorted(documents_in(read_table(cache.path(source) / "documents")), key=lambda document: document.id)
    mentions = finished(named_in(read_table(cache.path(stage))), manifest["system"]["method"])
    return Entities(mentions, documents, has_kb=bool(kb))
