"""The time of `sluice score` and `sluice compare` on invented files, start-up included."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.commands import program, run
from benchmarks.speed.enlarging import with_mistakes
from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from pipeline.corpus.document import REALIS, Mention
from pipeline.corpus.ontology import TAC_TYPES
from pipeline.corpus.tbf import format_tbf

# The command, the documents, the gold mentions of each, and the target in seconds.
CASES = [("score", 200, 32, 0.5), ("score", 2000, 32, 1.5), ("score", 1, 5000, 2.0), ("compare", 200, 32, 2.0)]
RUNS = 5


def invent_gold(size: int, random: Random) -> list[Mention]:
    return [
        Mention(
            f"E{n}",
            ((20 * n, 20 * n + 8),),
            "attacked",
            random.choice(TAC_TYPES),
            random.choice(REALIS),
            str(random.randrange(size)),
        )
        for n in range(size)
    ]


def write_files(folder: Path, documents: int, size: int, systems: int) -> list[Path]:
    random = Random(0)
    gold = {f"story{n}": invent_gold(size, random) for n in range(documents)}
    answers = [{name: with_mistakes(mentions, random) for name, mentions in gold.items()} for _ in range(systems)]
    paths = [folder / f"{n}.tbf" for n in range(1 + systems)]
    for path, mentions in zip(paths, [gold, *answers], strict=True):
        path.write_text(format_tbf(mentions, run="run"), encoding="utf-8")
    return paths


def scorer(bench: Workbench) -> Iterator[Table]:
    rows = []
    for command, documents, size, target in CASES:
        files = write_files(bench.new_folder(), documents, size, systems=2 if command == "compare" else 1)
        runs = [run([program("sluice"), command, *files], pinned=True) for _ in range(RUNS)]
        rows.append([command, documents, size, median(r.seconds for r in runs), median(r.cpu for r in runs), target])
    yield Table("Median seconds on one core", ["Command", "Documents", "Mentions", "Wall", "CPU", "Target"], rows)
