"""The default `RunTAC2015` from an empty cache, and what its annotation layers cost."""

from collections.abc import Iterator

from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from pipeline.annotation.layers import LAYERS, layer

SPACY = ("syntax", "names")
FURTHER = ("roles", "frames", "chains", "clusters", "vectors", "concepts")


def default(bench: Workbench) -> Iterator[Table]:
    run = bench.luigi()
    title = "The default RunTAC2015 from an empty cache"
    yield Table(title, ["Run", "Seconds", "Peak MB"], [["Five folds", run.seconds, run.megabytes]])
    yield from layer_times(bench)


def layer_times(bench: Workbench) -> Iterator[Table]:
    stages = {name: layer(bench.ingest, name) for name in LAYERS}
    lacking = [name for name, stage in stages.items() if not bench.cache.has(stage)]
    cache = bench.built(*stages.values())
    seconds = {name: cache.record(stage)["seconds"] for name, stage in stages.items()}
    spacy, further = (sum(seconds[name] for name in names) for names in (SPACY, FURTHER))
    seconds |= {" + ".join(SPACY): spacy, " + ".join(FURTHER): further}
    title = f"Wall time in the stage records, where stages overlap. Built after the run: {', '.join(lacking) or 'none'}"
    rows = [[name, taken, taken / spacy] for name, taken in seconds.items()]
    yield Table(title, ["Layers", "Seconds", "Of spaCy's"], rows)
