"""NIL clustering of invented names of one type."""

from collections.abc import Iterator
from random import Random
from time import process_time

from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from pipeline.entities.mention import Named
from pipeline.entities.nil import METHODS, cluster_nils


def clustering(bench: Workbench) -> Iterator[Table]:
    random, size = Random(0), bench.options.mentions

    def words(count: int, vocabulary: int) -> str:
        return " ".join(f"W{random.randrange(vocabulary)}" for _ in range(count))

    shapes = {
        "1 to 4 of 20,000 words": lambda: words(random.randint(1, 4), 20_000),
        "All share one token": lambda: f"Juan {words(random.randint(1, 2), size)}",
        "All share three tokens": lambda: f"First Bank of {words(random.randint(1, 3), size)}",
        "4 of only 300 words": lambda: words(4, 300),
    }
    rows: list[list[object]] = []
    for shape, name in shapes.items():
        mentions = [Named(f"story{at // 50}", at, at + 1, name(), "PER") for at in range(size)]
        rows.append([shape])
        for method in METHODS:
            started = process_time()
            cluster_nils(mentions, method)
            rows[-1].append(process_time() - started)
    yield Table(f"CPU seconds to cluster {size:,} names", ["Names", *METHODS], rows)
