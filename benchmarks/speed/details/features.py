"""The token features of `lti1-plain`, by column against a dict for each token. Both sides are annotated already."""

from collections.abc import Iterator

from benchmarks.commands import one_core
from benchmarks.speed.output import Table
from benchmarks.speed.plain import PLAIN
from benchmarks.speed.workbench import Workbench
from benchmarks.timing import Stopwatch
from features import Tokens
from features.columns import stable_hash
from features.matrix import FeatureMatrix, with_shared_columns
from pipeline.annotation.reading import read_tokens
from pipeline.events import graph
from pipeline.events.extraction import columns_for
from pipeline.families import load_family
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import shard_files

FAMILIES = PLAIN.decisions["nuggets"].families


def extraction(bench: Workbench) -> Iterator[Table]:
    peer, timed = bench.peer_report["seconds"], Stopwatch()
    stages = [graph.features(bench.ingest, "nuggets", name) for name in FAMILIES]
    layers = graph.layers(bench.ingest, FAMILIES)
    cache = bench.built(*stages)
    shards = [
        read_tokens({name: cache.path(layer) / file.name for name, layer in layers.items()}, columns_for(FAMILIES))
        for file in shard_files(cache.path(layers["syntax"]))
    ]
    with one_core():
        time_in_memory([Tokens.of(shards[0].table.arrow)], Stopwatch())  # late imports, which the peer is spared too
        time_in_memory(shards, timed)
        stable_hash.cache_clear()
        with timed("stages"):
            for stage in stages:
                Cache(cache.folder).build(stage, force=True)
    ours, dicts = timed.seconds, peer["token dicts"]
    comparisons = {
        "In memory: ids against dicts": (ours["ids"], dicts),
        "For the learner: matrix against ItemSequences": (ours["ids"] + ours["matrix"], dicts + peer["item sequences"]),
        "As stages, with Parquet read and write, against dicts": (ours["stages"], dicts),
    }
    rows = [[name, sluice, other, other / sluice] for name, (sluice, other) in comparisons.items()]
    title = f"Feature extraction for {sum(map(len, shards)):,} tokens, one core"
    yield Table(title, ["Work", "Sluice s", "Peer s", "Times as fast"], rows)


def time_in_memory(shards: list[Tokens], timed: Stopwatch) -> None:
    stable_hash.cache_clear()
    matrices = []
    for tokens in shards:
        with timed("ids"):
            found = [load_family(name).extract(tokens) for name in FAMILIES]
        with timed("matrix"):
            matrices.append(FeatureMatrix.of(len(tokens), found))
    with timed("matrix"):
        list(with_shared_columns(matrices))
