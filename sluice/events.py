"""The verbs that learn and find events. Each imports what it needs when it is called."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from sluice.locations import Location, optional_path, refuse_overwriting

if TYPE_CHECKING:
    from pipeline.corpus.document import Document


def train(
    corpus: Location,
    *,
    model: Location,
    system: str = "linear",
    dev: Location | None = None,
    sources: Location | None = None,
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
    from pipeline.events.variants import resolve_system
    from pipeline.runtime.workspace import workspace

    chosen, folder = resolve_system(system, {}), Path(model)
    check_model_target(folder)
    documents = labelled(Path(corpus), label="train", encoding=encoding, sources=optional_path(sources))
    held_out = (
        labelled(Path(dev), label="dev", role="evaluation", encoding=encoding, sources=optional_path(sources))
        if dev
        else None
    )
    with workspace(folder, optional_path(cache), workers=workers, progress=progress) as work:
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
    from pipeline.corpus.writing import format_of, write_documents
    from pipeline.events.jobs import extract_events
    from pipeline.runtime.workspace import workspace

    if out:
        format_of(Path(out))
        refuse_overwriting(Path(out), source, nuggets)
    documents = unlabelled(Path(source), nuggets=optional_path(nuggets), encoding=encoding)
    with workspace(optional_path(out), optional_path(cache), workers=workers, progress=progress) as work:
        found = extract_events(documents, Path(model), work)
        if out:
            write_documents(found, Path(out))
    return found
