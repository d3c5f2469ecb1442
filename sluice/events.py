"""The verbs that learn and find events. Each imports what it needs when it is called."""

from __future__ import annotations

from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from pipeline.errors import FileError, SluiceError
from pipeline.events.outcome import Extraction, IncompleteExtraction
from sluice.locations import Location, optional_path, refuse_overwriting

if TYPE_CHECKING:
    from pandas import DataFrame

    from pipeline.sheets.texts import Texts


def train(
    corpus: Location,
    *,
    model: Location,
    system: str | None = None,
    source: Location | None = None,
    ontology: Location | None = None,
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
    """Train a system, "linear" unless another is named, on a labelled corpus, and store it in the folder `model`.

    `dev`, another labelled corpus, sets how readily nuggets are found, and calibrates their confidences.
    Without it a slice of `corpus` calibrates them. A neural system takes any `encoder`, by name or folder.

    `corpus` may instead be a CSV file of `extract` with some rows marked. Then `source` and `ontology` are those that
    it was extracted with, and the extractor that needs no corpus learns from the marked rows.
    """
    from pipeline.corpora import labelled
    from pipeline.events.jobs import check_model_target, train_model
    from pipeline.events.variants import resolve_system
    from pipeline.languages import language_code
    from pipeline.runtime.workspace import workspace
    from pipeline.sheets.corrections import corrections_corpus, is_sheet

    language, folder, sources = language_code(language), Path(model), source or sources
    check_model_target(folder)
    if is_sheet(Path(corpus)):
        given = {"--dev": dev, "--encoder": encoder, "--seed": seed, "--language": language != "en"}
        if unused := [option for option, value in given.items() if value]:
            raise SluiceError(f"{unused[0]} is for training on a corpus, and {corpus} is a sheet. Leave it out.")
        if not sources:
            raise FileError(Path(corpus), "is a sheet, which does not hold the whole texts. Name them with --source.")
        types = _name_or_path(ontology) or "rich-ere"
        corrections = corrections_corpus(Path(corpus), Path(sources), encoding, types)
        from pipeline.events.default.jobs import train_from_corrections

        with workspace(folder, optional_path(cache), workers=workers, progress=progress) as work:
            train_from_corrections(corrections, system, types, folder, work)
        return folder
    if ontology:
        raise SluiceError(f"--ontology is for a corrected sheet. The corpus {corpus} has its own types: leave it out.")
    chosen = resolve_system(system or "linear", {}, language, encoder=str(encoder) if encoder else None)
    read = partial(labelled, encoding=encoding, language=language, sources=optional_path(sources))
    documents = read(Path(corpus), label="train")
    held_out = read(Path(dev), label="dev", role="evaluation") if dev else None
    with workspace(folder, optional_path(cache), workers=workers, progress=progress) as work:
        train_model(documents, chosen, folder, work, seed=seed, dev=held_out)
    return folder


def _name_or_path(ontology: Location | None) -> str | Path | None:
    return ontology if isinstance(ontology, str) else optional_path(ontology)


def extract(
    source: Location,
    *,
    model: Location | None = None,
    system: str | None = None,
    ontology: Location | None = None,
    out: Location | None = None,
    per: str | None = None,
    nuggets: Location | None = None,
    threshold: float | None = None,
    types: Location | None = None,
    language: str | None = None,
    translations: Location | None = None,
    translator: Location | None = None,
    projection: str | None = None,
    encoding: str = "utf-8",
    workers: int | None = None,
    cluster: str | None = None,
    cache: Location | None = None,
    collect: bool = True,
    progress: bool = False,
) -> Extraction:
    """Find the events of a file or folder of documents, and write them to `out` if that is given.

    Without a `model`, a dataless `system` finds the types of `ontology`: "rich-ere", "ace" or a TOML file.
    With `per`, "nugget" or "hopper", `out` is a table with a row for each, as a CSV file always is.
    With `nuggets`, a TBF file, its nuggets are kept with their types and realis, and only the hoppers are decided.
    With `threshold`, the nuggets are all candidates with that confidence or more.
    With `types`, a file with an event type on each line, only nuggets of those types are given.
    `language` is the model's unless it is named. An English system reads another through `translations`, a folder,
    or a `translator`, and the list's `unprojected` counts the nuggets that the `projection` found no word for.
    `cluster` is the address of a Dask scheduler. Without `collect` the list has only its counts, and memory is flat.

    Bad documents cost no others: those are written, and then an `IncompleteExtraction` lists what was left out.
    """
    from pipeline.corpora import unlabelled
    from pipeline.corpus.type_lists import read_type_list
    from pipeline.events import jobs
    from pipeline.events.extracting import extract_events
    from pipeline.events.languages import input_language
    from pipeline.runtime.workspace import workspace
    from pipeline.sheets.output import output_of
    from pipeline.translation.options import Translation

    jobs.check_threshold(threshold, given_nuggets=bool(nuggets))
    dataless = jobs.dataless_system(system, _name_or_path(ontology), has_model=bool(model))
    asked = Translation(optional_path(translations), str(translator) if translator else None, projection)
    listed = read_type_list(Path(types), encoding=encoding) if types else None
    if output := output_of(Path(out) if out else None, per):
        refuse_overwriting(output.path, source, nuggets, types, ontology, translations)
    if not (out or collect):
        raise SluiceError("With collect=False and no `out`, the events would go nowhere. Name a file.")
    with workspace(
        optional_path(out), optional_path(cache), workers=workers, cluster=cluster, progress=progress
    ) as work:
        folder = jobs.fitted_model(dataless, work) if dataless else Path(model or "")
        language, translation = input_language(folder, language, asked)
        documents = unlabelled(Path(source), nuggets=optional_path(nuggets), encoding=encoding, language=language)
        return extract_events(
            documents,
            folder,
            work,
            threshold=threshold,
            translation=translation,
            types=listed,
            output=output,
            collect=collect,
        )


def extract_table(texts: Texts | PathLike[str], *, per: str = "nugget", **options: Any) -> DataFrame:
    """The events of some texts as a DataFrame, with a row for each nugget or hopper. No file is left behind.

    `texts` is a string, a list or Series of them, a mapping from ids to them, a DataFrame with a column `text`, or the
    `Path` of an input. The `options` are those of `extract`. A bad document is refused, and no table is given.
    """
    from pandas import read_parquet

    from pipeline.sheets.texts import write_texts

    with TemporaryDirectory(prefix="sluice-") as folder:
        given, table = Path(folder, "texts.jsonl"), Path(folder, "events.parquet")
        if not isinstance(texts, PathLike):
            write_texts(texts, given)
        try:
            extract(texts if isinstance(texts, PathLike) else given, out=table, per=per, collect=False, **options)
        except (FileError, IncompleteExtraction) as error:
            fault = error if isinstance(error, FileError) else error.faults[0]
            if fault.path != given:
                raise fault from None
            raise SluiceError(f"In the texts, {fault.problem.replace('on line', 'by text')}") from None
        return read_parquet(table) if isinstance(texts, PathLike) else read_parquet(table).drop(columns="file")
