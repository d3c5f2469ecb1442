"""Brown clustering of a million words into 500 classes. The target is two minutes."""

from argparse import ArgumentParser
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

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


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--classes", type=int, default=500)
    options = parser.parse_args()
    lines = glosses(options.words)
    with TemporaryDirectory() as folder:
        started = process_time()
        result = learn_clusters(lines, Path(folder, "paths"), classes=options.classes, min_count=1)
        print(f"{result}: {process_time() - started:.1f} CPU seconds")


if __name__ == "__main__":
    main()
