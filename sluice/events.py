"""The verbs that learn and find events. Each imports what it needs when it is called."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sluice.locations import Location, optional_path, refuse_overwriting

if TYPE_CHECKING:
    from pipeline.translation.summary import Extraction


def train(
    corpus: Location,
    *,
    model: Location,
    system: str = "linear",
    encoder: Location | None = None,
    dev: Location | None = None,
    sources: Location | None = None,
    language: str = "en",
    seed: int = 0,
    encoding: str = "utf-8",
    workers: int | None = None,
    cache: Location | None = None,
    progress: bool = False,
) -> Path:
    """Train a system on a labelled corpus, and store it in the folder `model`.

    `dev`, another labelled corpus, sets how readily nuggets are found, and calibrates their confidences.
    Without it a slice of `corpus` calibrates them. A neural system takes any `encoder`, by name or folder.
    """
    from pipeline.corpora import labelled
    from pipeline.events.jobs import check_model_target, train_model
    from pipeline.events.variants import resolve_system
    from pipeline.languages import language_code
    from pipeline.runtime.workspace import workspace

    language = language_code(language)
    chosen, folder = resolve_system(system, {}, language, encoder=str(encoder) if encoder else None), Path(model)
    check_model_target(folder)
    read = partial(labelled, encoding=encoding, language=language, sources=optional_path(sources))
    documents = read(Path(corpus), label="train")
    held_out = read(Path(dev), label="dev", role="evaluation") if dev else None
    with workspace(folder, optional_path(cache), workers=workers, progress=progress) as work:
        train_model(documents, chosen, folder, work, seed=seed, dev=held_out)
    return folder


def extract(
    source: Location,
    *,
    model: Location | None = None,
    system: str | None = None,
    ontology: Location | None = None,
    out: Location | None = None,
    nuggets: Location | None = None,
    threshold: float | None = None,
    types: Location | None = None,
    language: str | None = None,
    translations: Location | None = None,
    translator: Location | None = None,
    projection: str | None = None,
    encoding: str = "utf-8",
    workers: int | None = None,
    cache: Location | None = None,
    progress: bool = False,
) -> Extraction:
    """Find the events of a file or folder of documents, and write them to `out` if that is given.

    Without a `model`, a dataless `system` finds the types of `ontology`: "rich-ere", "ace" or a TOML file.
    With `nuggets`, a TBF file, its nuggets are kept with their types and realis, and only the hoppers are decided.
    With `threshold`, the nuggets are all candidates with that confidence or more.
    With `types`, a file with an event type on each line, only nuggets of those types are given.
    `language` is the model's unless it is named. An English system reads another through `translations`, a folder,
    or a `translator`, and the list's `unprojected` counts the nuggets that the `projection` found no word for.
    """
    from pipeline.corpora import unlabelled
    from pipeline.corpus.type_lists import read_type_list
    from pipeline.corpus.writing import format_of, write_documents
    from pipeline.events.jobs import check_threshold, dataless_system, extract_events, fitted_model, of_types
    from pipeline.events.languages import input_language
    from pipeline.runtime.workspace import workspace
    from pipeline.translation.options import Translation
    from pipeline.translation.summary import Extraction

    check_threshold(threshold, given_nuggets=bool(nuggets))
    dataless = dataless_system(
        system, ontology if isinstance(ontology, str) else optional_path(ontology), has_model=bool(model)
    )
    asked = Translation(optional_path(translations), str(translator) if translator else None, projection)
    listed = read_type_list(Path(types), encoding=encoding) if types else None
    if out:
        format_of(Path(out))
        refuse_overwriting(Path(out), source, nuggets, types, ontology, translations)
    with workspace(optional_path(out), optional_path(cache), workers=workers, progress=progress) as work:
        folder = fitted_model(dataless, work) if dataless else Path(model or "")
        language, translation = input_language(folder, language, asked)
        documents = unlabelled(Path(source), nuggets=optional_path(nuggets), encoding=encoding, language=language)
        found = extract_events(documents, folder, work, threshold=threshold, translation=translation)
        if listed is not None:
            found = of_types(found, listed)
        found = Extraction(found, translated=bool(translation))
        if out:
            write_documents(found, Path(out))
    return found
