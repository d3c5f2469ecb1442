"""`sluice entities score` held against neleval on invented tables, and the time of NIL clustering."""

import json
import resource
import sys
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.commands import program, run
from evaluation.entities import MEASURES
from evaluation.tables import format_table
from pipeline.entities.formats.regions import read_regions
from pipeline.entities.formats.tab import format_tab, read_tab
from pipeline.entities.mention import KINDS, TYPES, Named
from pipeline.entities.nil import METHODS, cluster_nils
from pipeline.entities.scoring import entity_counts

# Prints the counts of each folder's tables. neleval 3.1.1 uses three names that Python and numpy have since dropped.
PEER = """
import collections, collections.abc, contextlib, io, json, numpy, os, sys
collections.Sequence, collections.Mapping = collections.abc.Sequence, collections.abc.Mapping
numpy.int = int
sys.path.append(sys.argv[1])
from neleval.__main__ import main
for folder in sys.argv[3:]:
    os.chdir(folder)
    for side in ("gold", "system"):
        with open(side, "w") as file, contextlib.redirect_stdout(file):
            main(["prepare-tac15", side + ".tab", "-x", "excluded.tsv"])
    with contextlib.redirect_stdout(io.StringIO()) as table:
        main(["evaluate", "-g", "gold", "-f", "json", *("-m" + name for name in sys.argv[2].split(",")), "system"])
    print(json.dumps(json.loads(table.getvalue())))
"""


def write_tables(folder: Path, size: int, random: Random, *, noise: float, entities: int) -> None:
    """Half of the entities are NIL, and a few are frequent. The system makes each kind of mistake with `noise`."""

    def invented(place: int) -> Named:
        entity, begin = int(entities * random.random() ** 3), 10 * (place % 50)
        link = f"{'NIL' if entity % 2 else 'm.'}{entity}"
        labels = random.choice(TYPES), random.choice(KINDS), link, random.choice([0.5, 1.0])
        return Named(f"ENG_NW_{place // 50}", begin, begin + random.randint(1, 9), "name", *labels)

    def distorted(mention: Named, other: Named) -> Named:
        fields = (name for name in ("end", "type", "kind", "link", "confidence") if random.random() < noise)
        return mention._replace(**{name: getattr(other, name) for name in fields})

    gold = list(map(invented, range(size)))
    system = [distorted(gold[at], invented(at)) for at in range(size) for _ in range(random.choice([0, 2, *[1] * 18]))]
    folder.mkdir()
    (folder / "gold.tab").write_text(format_tab(gold))
    (folder / "system.tab").write_text(format_tab(system))
    (folder / "excluded.tsv").write_text(f"ENG_NW_0\t{random.randint(10, 40)}\t{random.randint(40, 80)}\n")


def timed(*command: object) -> tuple[float, str]:
    """CPU seconds, start-up included, and the output."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = run(command, pinned=True).stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, output


def peer(packages: Path, folders: list[Path]) -> float:
    """neleval's time, once every count of every measure is seen to equal ours."""
    seconds, output = timed(sys.executable, "-c", PEER, packages, ",".join(MEASURES), *folders)
    for folder, line in zip(folders, output.splitlines(), strict=True):
        tables = (read_tab(folder / name) for name in ("gold.tab", "system.tab"))
        for name, ours in entity_counts(*tables, excluded=read_regions(folder / "excluded.tsv")).items():
            theirs = json.loads(line)[name]
            if ours != (theirs["ptp"], theirs["ptp"] + theirs["fp"], theirs["rtp"], theirs["rtp"] + theirs["fn"]):
                raise SystemExit(f"Table {folder.name} differs in {name}: {ours} against {theirs}")
    return seconds


def clustering(size: int) -> list[list[object]]:
    random = Random(0)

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
    return rows


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--neleval", type=Path, help="the folder of `pip install --no-deps --target DIR neleval`")
    parser.add_argument("--mentions", type=int, default=100_000)
    parser.add_argument("--tables", type=int, default=100, help="how many small random tables to compare on")
    options = parser.parse_args()
    if not options.neleval:
        print(format_table("CPU seconds to cluster", ["Names", *METHODS], clustering(options.mentions)))
        return
    packages, size = options.neleval.resolve(), options.mentions
    with TemporaryDirectory() as temporary:
        *small, large = (Path(temporary, str(seed)) for seed in range(options.tables + 1))
        for seed, folder in enumerate(small):
            random = Random(seed)
            write_tables(folder, random.randint(20, 300), random, noise=random.random(), entities=random.randint(2, 80))
        write_tables(large, size, Random(0), noise=0.1, entities=size // 100)  # neleval slows with more
        peer(packages, small)
        tables = large / "gold.tab", large / "system.tab", "--exclude", large / "excluded.tsv"
        ours, theirs = timed(program("sluice"), "entities", "score", *tables)[0], peer(packages, [large])
    title = f"All {len(MEASURES)} measures agree on {len(small) + 1} tables. CPU seconds:"
    print(format_table(title, ["Mentions", "Sluice", "neleval", "Ratio"], [[size, ours, theirs, theirs / ours]]))


if __name__ == "__main__":
    main()
