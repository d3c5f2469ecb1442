"""Extraction with `linear` from JSON Lines: a large collection, several workers, and the plain script."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path

from benchmarks.commands import Run, peer, program, run
from benchmarks.peers.annotation import BATCH_DOCUMENTS
from benchmarks.speed.cluster import dask_cluster
from benchmarks.speed.inputs import articles, as_json_lines, texts
from benchmarks.speed.models import linear_model, script_model
from benchmarks.speed.output import Table
from benchmarks.speed.scoring import NUGGETS, f1_of_nuggets
from benchmarks.speed.workbench import Workbench

INPUT = "texts.jsonl"
NEW = 10  # documents
SHARD = 50  # documents, about
BATCHES, TRIAL = (4, 16, 32), 128  # documents: in the batches that the script tries, and in that trial
COLLECTIONS, CORES = (180_003, 10_000_000), 64  # the first is TAC's source collection


def prepare(bench: Workbench) -> None:
    for count in (1, TRIAL, bench.options.documents, bench.options.large, bench.options.script_documents):
        texts.path(bench, count)
    for model in (linear_model, script_model):
        model.path(bench)


def with_input(bench: Workbench, count: int) -> Path:
    folder = bench.new_folder()
    shutil.copy(texts.path(bench, count) / INPUT, folder)
    return folder


def extract(bench: Workbench, folder: Path, *options: str, out: str | None = None) -> Run:
    model = () if bench.options.no_model else ("--model", linear_model.path(bench))
    files = INPUT, *model, "--out", out or f"events.{bench.options.format}"
    return run([program("sluice"), "extract", *files, *options], folder=folder)


def growth(bench: Workbench) -> Iterator[Table]:
    """Each size runs with a new --cache, so that the longest run serves the rerun too."""
    small, large = bench.options.documents, bench.options.large
    folders, runs = {count: with_input(bench, count) for count in (1, small, large)}, dict[object, Run]()

    def rows() -> Iterator[list[object]]:
        def timed(name: object, folder: Path) -> list[object]:
            own = runs[name] = extract(bench, folder, "--workers=2", "--cache=cache")
            return [own.seconds, own.cpu, own.own_cpu, own.megabytes, bytes_under(folder / "cache") / 1e6]

        for count, folder in folders.items():
            yield [f"{count:,}", *timed(count, folder)]
        yield [f"{large:,} again", *timed("again", folders[large])]
        add_documents(bench, folders[large] / INPUT)
        yield [f"{NEW} new among them", *timed("new", folders[large])]

    header = ["Documents", "Seconds", "CPU s", "Of the main process", "Peak MB", "Cache MB"]
    yield Table("Two workers, with --cache", header, rows(), [18, 0, 7, 0, 0, 0])
    a, b = runs[small], runs[large]
    yield Table(
        f"{large:,} documents against {small:,}",
        ["Measure", "Measured", "Target"],
        [
            ["Time, times", b.seconds / a.seconds, f"at most {1.1 * large / small:g}"],
            ["Peak memory, times", b.megabytes / a.megabytes, "at most 1.2"],
            ["Largest process, MB", b.megabytes, "under 2,000"],
            [f"{NEW} new documents, % of the first run", 100 * runs["new"].seconds / b.seconds, "under 5"],
            ["Cache, bytes a document", bytes_under(folders[small] / "cache") // small, None],
            ["Input, bytes a document", (folders[small] / INPUT).stat().st_size // small, None],
        ],
    )
    yield projection(runs[1], a, b, large - small)


def add_documents(bench: Workbench, file: Path) -> None:
    """Evenly among the others, with texts that none of them has."""
    lines = file.read_text("utf-8").splitlines(keepends=True)
    for number, document in enumerate(islice(articles(bench), size := len(lines), size + NEW)):
        lines.insert(number * size // NEW, as_json_lines([replace(document, id=f"new-{number}")]))
    file.write_text("".join(lines), "utf-8")


def bytes_under(folder: Path) -> int:
    """A file with several links counts once."""
    return sum({(stat := file.stat()).st_ino: stat.st_size for file in folder.rglob("*") if file.is_file()}.values())


def projection(one: Run, small: Run, large: Run, further: int) -> Table:
    """From what `further` documents added to the CPU time of the main process, which is serial, and of the workers."""
    serial = (large.own_cpu - small.own_cpu) / further
    parallel = (large.cpu - small.cpu) / further - serial
    rows = []
    for count in COLLECTIONS:
        parts = count * serial / 60, count * parallel / CORES / 60
        rows.append([f"{count:,}", *parts, one.seconds / 60 + max(parts), one.seconds / 60 + sum(parts)])
    title = (
        f"Projected minutes on {CORES} such cores, if the disk keeps up. Start-up takes {one.seconds:.1f} s.\n"
        f"A shard of {SHARD} texts costs a worker {SHARD * parallel:.3f} CPU s, the main process {SHARD * serial:.3f}"
    )
    return Table(title, ["Documents", "Main process", "Workers", "In all, if they overlap", "If they do not"], rows)


def workers(bench: Workbench) -> Iterator[Table]:
    count, out, outputs = bench.options.documents, f"events.{bench.options.format}", []

    def seconds(option: str) -> float:
        finished = extract(bench, folder := with_input(bench, count), option)
        outputs.append((folder / out).read_bytes())
        return finished.seconds

    def on_dask(size: int) -> float:
        with dask_cluster(size, bench.new_folder()) as address:
            return seconds(f"--cluster={address}")

    def rows() -> Iterator[list[object]]:
        def row(name: str, one: float, two: float) -> list[object]:
            return [name, one, two, one / two, len(set(outputs)) == 1]

        yield row("Local", alone := seconds("--workers=1"), seconds("--workers=2"))
        with ThreadPoolExecutor(2) as pool:
            yield row("Control", alone, max(pool.map(seconds, ["--workers=1"] * 2)) / 2)
        yield row("Dask", on_dask(1), on_dask(2))

    title = (
        f"{count:,} documents; the target is 1.7. The control is half the time of two independent one-worker runs at "
        "once,\nwhich is the most that two cores give here"
    )
    yield Table(title, ["Workers", "One, s", "Two, s", "Times as fast", "Same bytes"], rows(), [0] * 5)
    if len(set(outputs)) > 1:
        raise SystemExit("The outputs differ.")


def script(bench: Workbench) -> Iterator[Table]:
    """In one process the script keeps its own batch size. For two, the fastest is found first, which is not counted."""
    count = bench.options.script_documents

    def tag(folder: Path, processes: int, batch: int) -> Run:
        files = INPUT, script_model.path(bench) / "crfsuite", NUGGETS
        return run([*peer("tagger"), "tag", *files, "--processes", processes, "--batch", batch], folder=folder)

    def rows() -> Iterator[list[object]]:
        ours = extract(bench, folder := with_input(bench, count), "--workers=2", out=NUGGETS)
        f1, trial = f1_of_nuggets(bench, folder, ours), with_input(bench, min(count, TRIAL))
        for settings in (1, BATCH_DOCUMENTS), (2, min(BATCHES, key=lambda batch: tag(trial, 2, batch).seconds)):
            theirs = tag(folder := with_input(bench, count), *settings)
            times = ours.seconds, theirs.seconds, theirs.seconds / ours.seconds
            yield [*settings, *times, ours.megabytes, theirs.megabytes, f1, f1_of_nuggets(bench, folder, theirs)]

    title = f"{count:,} documents, two workers against the plain script, which finds only nuggets; the target is 2"
    header = ["spaCy's processes", "Batch", "Sluice s", "Script s", "Times as fast", "Sluice MB", "Script MB"]
    yield Table(title, [*header, "Sluice F1", "Script F1"], rows(), [0] * 9)
