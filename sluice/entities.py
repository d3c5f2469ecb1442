"""The verbs for entities. Each imports what it needs when it is called."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.errors import FileError
from pipeline.runtime.collector import collector_paused
from sluice.locations import Location, optional_path, refuse_overwriting

if TYPE_CHECKING:
    from pipeline.entities.jobs import Entities
    from pipeline.runtime.stage import Stage

__all__ = ["extract", "kb", "score", "train"]

logger = logging.getLogger(__name__)


def train(
    corpus: Location,
    *,
    model: Location,
    system: str = "linear",
    language: str = "en",
    dev: Location | None = None,
    kb: Location | None = None,
    encoder: Location | None = None,
    skip_quotes: bool = False,
    seed: int = 0,
    encoding: str = "utf-8",
    workers: int | None = None,
    cache: Location | None = None,
    progress: bool = False,
) -> Path:
    """Train a system on a corpus of entities, and store it in the folder `model`.

    `kb` gives the tagger further features, and the linker something to learn from. `dev`, another corpus, sets how
    readily mentions are found. With `skip_quotes`, a forum's quotes are not learned from.
    """
    from pipeline.entities.corpora import entity_corpus
    from pipeline.entities.graph import Reader, without_quotes
    from pipeline.entities.jobs import train_model
    from pipeline.entities.kb.index import kb_input
    from pipeline.entities.systems import entity_system
    from pipeline.events.jobs import check_model_target
    from pipeline.languages import language_code
    from pipeline.runtime.workspace import workspace

    def read(path: Location, label: str) -> Stage:
        stage = entity_corpus(Path(path), label=label, language=language, encoding=encoding)
        return without_quotes(stage) if skip_quotes else stage

    language, folder = language_code(language), Path(model)
    chosen = entity_system(system, language, has_kb=bool(kb), encoder=str(encoder) if encoder else None)
    check_model_target(folder)
    documents, held_out = read(corpus, "train"), read(dev, "dev") if dev else None
    reader = Reader.trained_on(documents, chosen, kb_input(Path(kb)) if kb else None)
    with workspace(folder, optional_path(cache), workers=workers, progress=progress) as work:
        train_model(documents, reader, folder, work, seed=seed, dev=held_out)
    return folder


def extract(
    source: Location,
    *,
    model: Location,
    out: Location | None = None,
    kb: Location | None = None,
    mentions: Location | None = None,
    language: str | None = None,
    skip_quotes: bool = False,
    encoding: str = "utf-8",
    workers: int | None = None,
    cache: Location | None = None,
    progress: bool = False,
) -> Entities:
    """Find and link the names and nominals of a file or folder of documents, and write them to `out` if that is given.

    With no `kb`, every mention is NIL and clustered. With `mentions`, a TAC table, its spans and types are kept and
    only linked. `language` must be the model's. With `skip_quotes`, a forum's quotes are left out.
    """
    from pipeline.entities.corpora import entity_input
    from pipeline.entities.formats.writing import check_output, write_entities
    from pipeline.entities.graph import without_quotes
    from pipeline.entities.jobs import extract_entities, model_language
    from pipeline.entities.kb.index import kb_input
    from pipeline.events.manifest import read_manifest
    from pipeline.runtime.workspace import workspace

    if out:
        check_output(Path(out))
        refuse_overwriting(Path(out), source, mentions)
    manifest, known = read_manifest(folder := Path(model), "entities"), kb_input(Path(kb)) if kb else None
    language = model_language(folder, manifest, language)
    documents = entity_input(Path(source), mentions=optional_path(mentions), language=language, encoding=encoding)
    documents = without_quotes(documents) if skip_quotes else documents
    with workspace(optional_path(out), optional_path(cache), workers=workers, progress=progress) as work:
        found = extract_entities(documents, folder, manifest, work, kb=known, given=bool(mentions))
        if out:
            write_entities(found, found.documents, Path(out))
    return found


def score(
    gold: Location,
    system: Location,
    *,
    by: str | Sequence[str] = (),
    exclude: Location | None = None,
    encoding: str = "utf-8",
) -> dict[str, Any]:
    """The TAC EDL scores of one table against another: `{measure: {p, r, f1}}`, in percent.

    `by` names any of language, genre, kind and type, and the result is then such scores for each group.
    `exclude` is a file of regions whose mentions count on neither side.
    """
    from evaluation.report import listed
    from pipeline.entities.formats.regions import read_regions
    from pipeline.entities.formats.tab import read_tab
    from pipeline.entities.scoring import score_entities, score_groups

    aspects = ",".join([by] if isinstance(by, str) else by).lower().replace(",", " ").split()
    with collector_paused():
        wanted, found = (read_tab(Path(path), encoding=encoding) for path in (gold, system))
        if not wanted:
            raise FileError(Path(gold), "has no mentions to score against. Name the gold table first.")
        if strays := sorted({each.doc_id for each in found} - {each.doc_id for each in wanted}):
            logger.warning("%s: the gold lacks %s, whose mentions count as wrong.", system, listed(strays, "document"))
        excluded = read_regions(Path(exclude), encoding=encoding) if exclude else None
        if aspects:
            return score_groups(wanted, found, aspects, excluded=excluded)
        return score_entities(wanted, found, excluded=excluded)


def kb(
    sources: Location | Iterable[Location],
    *,
    out: Location,
    links: str = "title",
    vectors: bool = True,
    workers: int | None = None,
    progress: bool = False,
) -> dict[str, Any]:
    """Index Wikipedia dumps, Wikidata dumps and tables in the folder `out`, and tell what it holds.

    `links` is how entries are written: "title", "wikidata" or "freebase".
    """
    from pipeline.entities.kb.building import build_kb
    from pipeline.runtime.executor import cores

    paths = [Path(each).expanduser() for each in ([sources] if isinstance(sources, str | PathLike) else sources)]
    workers = cores() if workers is None else workers
    return build_kb(paths, Path(out).expanduser(), links=links, vectors=vectors, workers=workers, progress=progress)
