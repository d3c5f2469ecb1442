"""`sluice entities score` held against neleval on invented tables."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.commands import peer, program, run
from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from evaluation.entities import MEASURES
from pipeline.entities.formats.regions import read_regions
from pipeline.entities.formats.tab import format_tab, read_tab
from pipeline.entities.mention import KINDS, TYPES, Named
from pipeline.entities.scoring import entity_counts

SMALL_TABLES = 100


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


def neleval_seconds(packages: Path, folders: list[Path]) -> float:
    """Its CPU time, once every count of every measure is seen to equal ours."""
    finished = run([*peer("neleval"), packages, ",".join(MEASURES), *folders], pinned=True)
    for folder, line in zip(folders, finished.stdout.splitlines(), strict=True):
        tables = (read_tab(folder / name) for name in ("gold.tab", "system.tab"))
        for name, ours in entity_counts(*tables, excluded=read_regions(folder / "excluded.tsv")).items():
            theirs = json.loads(line)[name]
            if ours != (theirs["ptp"], theirs["ptp"] + theirs["fp"], theirs["rtp"], theirs["rtp"] + theirs["fn"]):
                raise SystemExit(f"Table {folder.name} differs in {name}: {ours} against {theirs}")
    return finished.cpu


def entity_scorer(bench: Workbench) -> Iterator[Table]:
    if not bench.options.neleval:
        raise SystemExit("Run `pip install --no-deps --target DIR neleval`, and give --neleval DIR.")
    packages, size, parent = bench.options.neleval.resolve(), bench.options.mentions, bench.new_folder()
    *small, large = (parent / str(seed) for seed in range(SMALL_TABLES + 1))
    for seed, folder in enumerate(small):
        random = Random(seed)
        write_tables(folder, random.randint(20, 300), random, noise=random.random(), entities=random.randint(2, 80))
    write_tables(large, size, Random(0), noise=0.1, entities=size // 100)  # neleval slows with more
    neleval_seconds(packages, small)
    tables = large / "gold.tab", large / "system.tab", "--exclude", large / "excluded.tsv"
    ours = run([program("sluice"), "entities", "score", *tables], pinned=True).cpu
    theirs = neleval_seconds(packages, [large])
    title = f"All {len(MEASURES)} measures agree on {len(small) + 1} tables. CPU seconds:"
    yield Table(title, ["Mentions", "Sluice", "neleval", "Ratio"], [[size, ours, theirs, theirs / ours]])
