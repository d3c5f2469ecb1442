"""The verbs. Each imports what it needs when it is called, so that the quick ones start quickly."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.errors import FileError

if TYPE_CHECKING:
    from evaluation.scores import Scores
    from pipeline.corpus.document import Document

Location = str | PathLike[str]


def train(
    corpus: Location,
    *,
    model: Location,
    system: str = "linear",
    dev: Location | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    workers: int | None = None,
    cache: Location | None = None,
    progress: bool = False,
) -> Path:
    """Train a system on a labelled corpus, and store it in the folder `model`.

    `dev`, another labelled corpus, sets the threshold that trades the nuggets' precision for recall.
    """
    from pipeline.corpora import labelled
    from pipeline.events.jobs import check_model_target, train_model
    from pipeline.events.systems import system_named
    from pipeline.runtime.workspace import workspace

    chosen, folder = system_named(system), Path(model)
    check_model_target(folder)
    documents = labelled(Path(corpus), label="train", encoding=encoding)
    held_out = labelled(Path(dev), label="dev", encoding=encoding) if dev else None
    with workspace(folder, _path(cache), workers=workers, progress=progress) as work:
        train_model(documents, chosen, folder, work, seed=seed, dev=held_out)
    return folder


def extract(
    source: Location,
    *,
    model: Location,
    out: Location | None = None,
    nuggets: Location | None = None,
    encoding: str = "utf-8",
    workers: int | None = None,
    cache: Location | None = None,
    progress: bool = False,
) -> list[Document]:
    """Find the events of a file or folder of documents, and write them to `out` if that is given.

    With `nuggets`, a TBF file, its nuggets are kept with their types and realis, and only the hoppers are decided.
    """
    from pipeline.corpora import unlabelled
    from pipeline.corpus.tbf import format_tbf
    from pipeline.events.jobs import extract_events
    from pipeline.runtime.files import write_text
    from pipeline.runtime.workspace import workspace

    if out and Path(out).suffix.lower() != ".tbf":
        raise FileError(Path(out), "has a suffix that names no output format. Use .tbf.")
    documents = unlabelled(Path(source), nuggets=_path(nuggets), encoding=encoding)
    with workspace(_path(out), _path(cache), workers=workers, progress=progress) as work:
        found = extract_events(documents, Path(model), work)
        if out:
            write_text(Path(out), format_tbf({document.id: document.mentions for document in found}, run="sluice"))
    return found


def score(gold: Location, system: Location, *, encoding: str = "utf-8") -> Scores:
    """The TAC KBP nugget and coreference scores of one TBF file against another."""
    from pipeline.events.scoring import score_files

    return score_files(Path(gold), Path(system), encoding=encoding)


def _path(location: Location | None) -> Path | None:
    return None if location is None else Path(location)
