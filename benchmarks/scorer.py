"""The time of `sluice score` and `sluice compare` on invented files, start-up included."""

import resource
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.commands import program, run
from evaluation.tables import format_table
from pipeline.corpus.document import REALIS, Mention
from pipeline.corpus.ontology import TAC_TYPES
from pipeline.corpus.tbf import format_tbf

# The command, the documents, the gold mentions of each, and the target in seconds.
CASES = [("score", 200, 32, 0.5), ("score", 2000, 32, 1.5), ("score", 1, 5000, 2.0), ("compare", 200, 32, 2.0)]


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


def invent_answer(gold: list[Mention], random: Random) -> list[Mention]:
    """As many mentions as the gold has, with a share of each kind of mistake."""

    def distorted(mention: Mention, other: Mention) -> Mention:
        ((begin, end),) = mention.spans
        shift = random.choices([0, 3, 10], weights=[8, 1, 1])[0]
        wrong = {name: getattr(other, name) for name in ("type", "realis", "hopper") if random.random() < 0.2}
        return mention._replace(spans=((begin + shift, end + shift),), **wrong)

    return list(map(distorted, gold, random.choices(gold, k=len(gold))))


def write_files(folder: Path, documents: int, size: int, systems: int) -> list[Path]:
    random = Random(0)
    gold = {f"story{n}": invent_gold(size, random) for n in range(documents)}
    answers = [{name: invent_answer(mentions, random) for name, mentions in gold.items()} for _ in range(systems)]
    paths = [folder / f"{n}.tbf" for n in range(1 + systems)]
    for path, mentions in zip(paths, [gold, *answers], strict=True):
        path.write_text(format_tbf(mentions, run="run"), encoding="utf-8")
    return paths


def measure(command: str, files: list[Path]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = run([program("sluice"), command, *files], pinned=True).seconds
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="how many runs to take the median of")
    runs = parser.parse_args().runs
    rows = []
    with TemporaryDirectory() as folder:
        for command, documents, size, target in CASES:
            files = write_files(Path(folder), documents, size, systems=2 if command == "compare" else 1)
            wall, cpu = zip(*(measure(command, files) for _ in range(runs)), strict=True)
            rows.append([command, documents, size, median(wall), median(cpu), target])
    print(format_table("Seconds on one core", ["Command", "Documents", "Mentions", "Wall", "CPU", "Target"], rows))


if __name__ == "__main__":
    main()
