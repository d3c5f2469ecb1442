"""The hopper decision, features included, on one very long document."""

from collections.abc import Iterator

from benchmarks.commands import one_core
from benchmarks.speed.enlarging import joined
from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from benchmarks.timing import Stopwatch
from pipeline.annotation.reading import read_tokens
from pipeline.corpora import labelled
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.writing import write_documents
from pipeline.events import graph
from pipeline.events.alignment import Found, in_text_order
from pipeline.events.extractor import Extractor
from pipeline.events.system import System
from pipeline.events.systems import ILLINOIS, LINEAR, LTI1, LTI2
from pipeline.runtime.stage import Stage

NUGGETS = 2000


def hoppers(bench: Workbench) -> Iterator[Table]:
    document, file = joined(read_corpus(bench.corpus), NUGGETS), bench.folder / "joined.jsonl"
    write_documents([document], file)
    corpus, nuggets = labelled(file, label="joined"), in_text_order({document.id: document.mentions})
    rows = [_row(bench, system, corpus, nuggets) for system in (LTI1, LTI2, ILLINOIS, LINEAR)]
    title = f"Hoppers for one annotated document of {len(nuggets):,} nuggets, features included, one core"
    yield Table(title, ["System", "Seconds", "Hoppers"], rows)


def _row(bench: Workbench, system: System, corpus: Stage, nuggets: Found) -> list[object]:
    families, timed = list(system.decisions["hoppers"].families), Stopwatch()
    weights, layers = graph.train(bench.ingest, system, 0)["hoppers"], graph.layers(corpus, families)
    cache = bench.built(weights, *layers.values())
    extractor = Extractor.load({"hoppers": families}, {"hoppers": cache.path(weights)})
    paths = {name: cache.path(stage) for name, stage in layers.items()}
    extractor.decide_hoppers(read_tokens(paths, extractor.columns), nuggets[:10])  # loads the kernels
    tokens = read_tokens(paths, extractor.columns)  # afresh, since tokens keep what was derived from them
    with one_core(), timed("hoppers"):
        found = extractor.decide_hoppers(tokens, nuggets)
    return [system.name, timed.seconds["hoppers"], len({mention.hopper for _, mention in found})]
