"""The commands `train` and `extract`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sluice import events
from sluice.commands.options import CacheFolder, Encoding, Sources, Workers


def train(
    corpus: Annotated[Path, Argument(help="A folder of labelled documents, or a corrected CSV file of events.")],
    model: Annotated[Path, Option(help="The folder to store the model in.")],
    system: Annotated[str | None, Option(help="The system to train.  [default: linear, for a corpus]")] = None,
    source: Annotated[Path | None, Option(metavar="INPUT", help="For a sheet: what it was extracted from.")] = None,
    ontology: Annotated[str | None, Option(help="For a sheet: the --ontology that it was extracted with.")] = None,
    encoder: Annotated[str | None, Option(help="For a neural system: a Hugging Face name, or a folder.")] = None,
    dev: Annotated[Path | None, Option(help="Another labelled corpus, to tune and calibrate nuggets on.")] = None,
    sources: Sources = None,
    language: Annotated[str, Option(help="Of the corpus: en, es or zh.")] = "en",
    seed: Annotated[int, Option(help="Decides the order of training.")] = 0,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
    cache: CacheFolder = None,
) -> None:
    """Train a model on a labelled corpus, or on the marked rows of a sheet."""
    print(
        events.train(
            corpus,
            model=model,
            system=system,
            source=source,
            ontology=ontology,
            encoder=encoder,
            dev=dev,
            sources=sources,
            language=language,
            seed=seed,
            encoding=encoding,
            workers=workers,
            cache=cache,
            progress=True,
        )
    )


def extract(
    source: Annotated[
        Path, Argument(metavar="INPUT", help="A file or folder of text, LDC sources, JSON Lines or CSV.")
    ],
    out: Annotated[Path, Option(help="The file to write: .csv, .jsonl, .parquet, .html or .tbf.")],
    per: Annotated[str | None, Option(help="Write a row for each nugget, or for each hopper: one event.")] = None,
    model: Annotated[Path | None, Option(help="A folder that `sluice train` or a Luigi run made.")] = None,
    system: Annotated[str | None, Option(help="Without a model: neural or msep, in place of the default.")] = None,
    ontology: Annotated[str | None, Option(help="Without a model: rich-ere (the default), ace or a TOML file.")] = None,
    nuggets: Annotated[Path | None, Option(help="Keep this TBF file's nuggets, and decide only the hoppers.")] = None,
    threshold: Annotated[
        float | None, Option(help="Write the nuggets with this confidence or more, from 0 to 1.")
    ] = None,
    types: Annotated[Path | None, Option(help="Write only the event types in this file, one a line.")] = None,
    language: Annotated[str | None, Option(help="Of the input: en, es or zh. Without it, the model's.")] = None,
    translations: Annotated[Path | None, Option(help="A folder with the input in English, line for line.")] = None,
    translator: Annotated[str | None, Option(help="Translates the input: a Hugging Face name, or a folder.")] = None,
    projection: Annotated[
        str | None, Option(help="From the translation to the input: position, anchors or alignment.")
    ] = None,
    encoding: Encoding = "utf-8",
    workers: Workers = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler, whose workers do the work.")
    ] = None,
    cache: CacheFolder = None,
) -> None:
    """Find the events in documents."""
    documents = events.extract(
        source,
        model=model,
        system=system,
        ontology=ontology,
        out=out,
        per=per,
        nuggets=nuggets,
        threshold=threshold,
        types=types,
        language=language,
        translations=translations,
        translator=translator,
        projection=projection,
        encoding=encoding,
        workers=workers,
        cluster=cluster,
        cache=cache,
        collect=False,
        progress=True,
    )
    print(f"{out}: {documents.summary()}")
