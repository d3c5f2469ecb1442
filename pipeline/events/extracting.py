"""`sluice extract`: a model on a collection of any size, from the user's files to the result."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyarrow.compute as pc

from pipeline.collection import read_summary
from pipeline.corpus.document import Document
from pipeline.corpus.ontology import type_key
from pipeline.corpus.tables import documents_in, mentions_in
from pipeline.errors import explain
from pipeline.events import model_graph
from pipeline.events.outcome import Extraction, IncompleteExtraction
from pipeline.events.warming import load_ahead
from pipeline.runtime.cache import Cache
from pipeline.runtime.mapping import FailedShards
from pipeline.runtime.parquet import read_table, shard_files
from pipeline.runtime.stage import Stage
from pipeline.sheets.output import Output
from pipeline.sheets.results import kept_mentions
from pipeline.sheets.stages import described, rendered
from pipeline.sheets.writing import write_page, write_rendered
from pipeline.translation.options import Translation
from pipeline.translation.stages import Translated

logger = logging.getLogger(__name__)


def extract_events(
    source: Stage,
    model: Path,
    cache: Cache,
    *,
    threshold: float | None = None,
    translation: Translation | None = None,
    types: Iterable[str] | None = None,
    output: Output | None = None,
    collect: bool = True,
) -> Extraction:
    """Find the events of these `types`, and write any `output`. With `collect`, give the documents in order of id."""
    keys = None if types is None else sorted(set(map(type_key, types)))
    plan = partial(_stages, model=model, threshold=threshold, translation=translation, types=keys, output=output)
    with closing(cache.executor):
        load_ahead(plan(source)["extract"], source, cache)
        source, stages = _build_around_failures(source, plan, cache)
    ingested, events = cache.path(source), cache.path(stages["events"])
    if "rendered" in stages and output:
        with cache.progress.bar(f"write {output.path}"):
            write_rendered(ingested, cache.path(stages["rendered"]), output, cache.folder / "spools")
    elif output:
        write_page(ingested, events, keys, output.path)
    summary = read_summary(ingested, cache.path(source.inputs["source"]))  # type: ignore[arg-type]
    nuggets, unprojected = _count(events, keys)
    documents = sorted(_documents(ingested, events, keys), key=lambda document: document.id) if collect else []
    found = Extraction(documents, summary.documents, nuggets, unprojected if translation else None)
    if summary.faults:
        raise IncompleteExtraction(summary.faults, found, output.path if output else None)
    return found


def _stages(
    source: Stage,
    *,
    model: Path,
    threshold: float | None,
    translation: Translation | None,
    types: Sequence[str] | None,
    output: Output | None,
) -> dict[str, Stage]:
    """What to build, with whatever can refuse the user's input first."""
    translated = Translated(source, translation) if translation else None
    english = translated.readable if translated else None
    found = model_graph.extract(english or source, model, threshold)
    events = translated.extracted(found) if translated else found
    events = described(source, events, english) if output and output.has_details else events
    stages = {str(check): check for check in (source, *(translated.checks if translated else ()))}
    stages |= {"extract": found, "events": events}
    return stages | (
        {"rendered": rendered(source, events, output, types)} if output and output.format != "html" else {}
    )


def _build_around_failures(
    source: Stage, plan: Callable[[Stage], dict[str, Stage]], cache: Cache
) -> tuple[Stage, dict[str, Stage]]:
    """The documents of a shard that fails are tried one by one, and those that fail alone are left out.

    Every other shard is in the cache by then, so a further round costs little more than reading the input.
    """
    while True:
        stages = plan(source)
        try:
            cache.build_all(*stages.values(), keep_going=True)
            return source, stages
        except FailedShards as failed:
            apart, left_out = list(source.settings.get("apart", ())), dict(source.settings.get("left_out", {}))
            for shard, error in failed.errors.items():
                ids = read_table(cache.path(source) / "documents" / shard, ["doc_id"])["doc_id"].to_pylist()
                if ids[1:]:
                    apart += ids
                else:
                    left_out[ids[0]] = explain(error) or f"{type(error).__name__}: {error}"
            if failed.are_all and len(apart) == len(source.settings.get("apart", ())):  # so no document is to blame
                raise next(iter(failed.errors.values())) from None
            source = replace(source, settings={**source.settings, "apart": sorted(apart), "left_out": left_out})


def _count(events: Path, types: Sequence[str] | None) -> tuple[int, int]:
    """The nuggets of these types that have a place in the text, and those that have none."""
    counts = Counter[tuple[str, bool]]()
    for shard in shard_files(events):
        table = read_table(shard, ["type", "spans"])
        sizes = pc.list_value_length(table["spans"]).to_pylist()
        counts.update(zip(table["type"].to_pylist(), map(bool, sizes), strict=True))
    found = {kind for kind, _ in counts}
    kept = {kind for kind in found if types is None or type_key(kind) in types}
    if found and not kept:
        logger.warning("--types lists none of the types that were found: %s.", ", ".join(sorted(found)))
    return sum(counts[kind, True] for kind in kept), sum(counts[kind, False] for kind in kept)


def _documents(ingested: Path, events: Path, types: Sequence[str] | None) -> Iterator[Document]:
    for shard in shard_files(events):
        documents = documents_in(read_table(ingested / "documents" / shard.name))
        mentions = mentions_in(read_table(shard), (document.id for document in documents))
        yield from (replace(each, mentions=kept_mentions(mentions[each.id], types)) for each in documents)
