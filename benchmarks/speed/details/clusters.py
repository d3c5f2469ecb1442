"""Brown clustering of a million words into 500 classes. The target is two minutes."""

from collections.abc import Iterator
from itertools import accumulate
from time import process_time

from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from pipeline.annotation.resources import NLTK_DATA
from pipeline.lexicons.clustering import learn_clusters
from pipeline.lexicons.dictionaries import synsets


def glosses(words: int) -> list[str]:
    """WordNet's first glosses, up to so many words between spaces."""
    if not NLTK_DATA.exists():
        NLTK_DATA.fetch()
    lines = [synset.gloss for synset in synsets(NLTK_DATA.path / "wordnet").values()]
    totals = accumulate(len(line.split()) for line in lines)
    return [line for line, total in zip(lines, totals, strict=True) if total <= words]


def clusters(bench: Workbench) -> Iterator[Table]:
    lines, started = glosses(bench.options.words), process_time()
    result = learn_clusters(lines, bench.new_folder() / "paths", classes=500, min_count=1)
    yield Table("Brown clustering", ["Work", "CPU seconds"], [[str(result), process_time() - started]])
