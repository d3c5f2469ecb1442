"""The default extractor beside spaCy's own pipeline, in CPU seconds on one core, start-up included."""

import resource
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import program
from evaluation.tables import format_table
from pipeline.annotation.resources import SPACY_ENGLISH

SPACY = """import pathlib, sys, spacy
texts = [path.read_text("utf-8") for path in sorted(pathlib.Path(sys.argv[2]).iterdir())]
for _ in spacy.load(sys.argv[1]).pipe(texts): pass"""


def seconds(*command: object) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder of plain text files")
    source = parser.parse_args().source
    with TemporaryDirectory() as folder:
        extract = program("sluice"), "extract", "--workers", 1, "--out", Path(folder) / "events.csv"
        first, one = (seconds(*extract, min(source.iterdir())) for _ in range(2))
        ours = seconds(*extract, source)
    theirs = seconds(sys.executable, "-c", SPACY, next(SPACY_ENGLISH.path.glob("*/config.cfg")).parent, source)
    rows = [["One article, first", first], ["One article, again", one], ["The folder", ours], ["spaCy", theirs]]
    print(format_table("To CSV", ["Run", "CPU seconds"], [*rows, ["Ratio", ours / theirs]]))


if __name__ == "__main__":
    main()
