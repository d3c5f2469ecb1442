"""Faults on the real commands: `python -m benchmarks.faults WORK [PIECE ...]`. Needs Linux, and `unshare` for `disk`.

After each fault, the run or its rerun must give a clean run's bytes, with at most one message and no process left.
"""

import argparse
import json
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.commands import ROOT
from benchmarks.sessions import Session, dask_scheduler, dask_worker, free_port, has_joined, is_listening
from pipeline.corpus.sample import SAMPLE, expand_sample
from pipeline.reports.writing import REPORT
from pipeline.runtime.executor import INTERRUPTED
from pipeline.runtime.files import remove
from pipeline.runtime.records import contents
from pipeline.runtime.resources import SETTING, resource_folder

KILLS = 25  # for each of two commands
OTHER_TASKS = (
    "RunEDL --systems linear --folds 2",
    "RunSFV --systems linear --folds 2",
    "Ablate --corpus {corpus} --folds 2 --family spelling",
    "NightlyRegression --corpus {corpus} --systems linear --folds 2 --accept",
)

Checks = Iterator[tuple[str, bool, Session]]  # the fault, whether all was well, and the run that shows it


def start(*words: object, cwd: Path, **environment: object) -> Session:
    cwd.mkdir(parents=True, exist_ok=True)
    return Session.start(*words, cwd=cwd, PYTHONPATH=ROOT, **environment)


@dataclass(frozen=True)
class Command:
    name: str
    words: list[object]
    results: str  # a pattern for what it leaves
    clean: Path

    def start(self, folder: Path, *options: object, **environment: object) -> Session:
        workers = [] if "--cluster" in options else ["--workers", 2]
        return start(*self.words, *workers, *options, cwd=folder, **environment)

    def left(self, folder: Path) -> list[object]:
        found = (contents(path) if path.is_dir() else {"": path.read_bytes()} for path in folder.glob(self.results))
        return [{name: value for name, value in files.items() if name != REPORT} for files in found]

    def is_clean(self, run: Session, folder: Path, messages: int = 0) -> bool:
        return (run.end().status, self.left(folder)) == (0, self.left(self.clean)) and len(run.messages) <= messages

    def reruns(self, folder: Path) -> bool:
        return self.is_clean(self.start(folder), folder)

    def seconds(self) -> float:
        """Of a clean run, which is made once."""
        if not (note := self.clean / "seconds").exists():
            started = time.time()
            if (run := self.start(self.clean).end()).status:
                sys.exit("\n".join(run.said))
            note.write_text(json.dumps(time.time() - started))
        return json.loads(note.read_bytes())


class Bench:
    """A dozen labelled documents to learn from, and 400 short texts to extract from."""

    def __init__(self, work: Path) -> None:
        self.work, self.corpus, texts = work, work / "corpus", work / "texts.jsonl"
        if not texts.exists():
            (notation := work / "notation").mkdir(parents=True, exist_ok=True)
            for file in sorted(SAMPLE.glob("*.txt"))[::6][:12]:
                shutil.copy(file, notation)
            for number in range(54):  # for a second shard
                (notation / f"quiet{number}.txt").write_text("It is calm.")
            expand_sample(notation, self.corpus)
            rows = ({"id": f"d{n}", "text": f"Rebels attacked {n} towns and killed a man."} for n in range(400))
            texts.write_text("".join(f"{json.dumps(row)}\n" for row in rows))

        def command(name: str, results: str, *words: object) -> Command:
            (made := Command(name, list(words), results, work / "clean" / name)).seconds()
            return made

        task = ["luigi", "--module", "tasks", "RunTAC2015", "--corpus", self.corpus]
        self.luigi = command("RunTAC2015", "output/Run*", *task, "--systems", "linear", "--folds", 2)
        self.train = command("train", "model", "sluice", "train", self.corpus, "--model", "model")
        options = ["--model", self.train.clean / "model", "--out", "events.csv"]
        self.extract = command("extract", "events.csv", "sluice", "extract", texts, *options)

    def fresh(self) -> Path:
        remove(folder := self.work / "trial")
        folder.mkdir()
        return folder


def has_failed(run: Session, message: str) -> bool:
    return run.end().status == 1 and len(run.messages) == 1 and message in run.messages[0]


def stored(folder: Path) -> bool:
    return any(folder.glob(".*.sluice/shards/[!.]*")) or any(folder.glob("output/cache/shards/[!.]*"))


def kills(bench: Bench, command: Command) -> Checks:
    """Each rerun is killed again, until one ends by itself. All the kills before it are judged by its result."""
    seeded, folder, killed, count = Random(command.name), bench.fresh(), [], 0
    while count < KILLS or killed:
        run, group = command.start(folder), seeded.random() < 0.5
        if count < KILLS:
            deadline = time.time() + seeded.uniform(0.05, 0.7) * command.seconds()
            run.meanwhile(lambda: time.time() > deadline or run.status is not None)  # noqa: B023
            run.signal(signal.SIGKILL, group=group)
        if run.end().status == -signal.SIGKILL:
            killed.append((f"{command.name}: a kill of the {'group' if group else 'main process'}", run))
            count += 1
        else:
            is_clean = command.is_clean(run, folder) and not any(folder.glob(".*"))
            yield from ((fault, is_clean and not each.messages, each if is_clean else run) for fault, each in killed)
            folder, killed = bench.fresh(), []


def signals(bench: Bench) -> Checks:
    for command in (bench.extract, bench.luigi):
        folder = bench.fresh()
        for group, busy in ((True, False), (False, False), (False, True), (True, True)):
            run = command.start(folder)
            run.meanwhile(lambda: run.processes("popen_loky") if not busy else len(run.processes()) > 1)  # noqa: B023
            time.sleep(busy)
            run.signal(signal.SIGINT, group=group)
            yield f"{command.name}: Ctrl-C", run.end().messages == [INTERRUPTED], run
        yield f"{command.name}: the rerun after Ctrl-C", command.is_clean(run := command.start(folder), folder), run
    run = bench.extract.start(folder := bench.fresh())
    run.meanwhile(lambda: stored(folder))
    run.processes("popen_loky")[0].kill()
    yield "extract: a killed local worker", bench.extract.is_clean(run, folder), run


def twice(bench: Bench) -> Checks:
    for command in (bench.extract, bench.train, bench.luigi):
        folder = bench.fresh()
        for run in [command.start(folder) for _ in range(2)]:
            yield f"{command.name}: one of two runs at once", command.is_clean(run, folder, messages=1), run


def disk(bench: Bench) -> Checks:
    """Each rerun has a little more room, until there is enough."""
    for command, kilobytes in ((bench.extract, 500), (bench.train, 1200), (bench.luigi, 2500)):
        folder, seeded = bench.fresh(), Random(command.name)
        subprocess.run(["mount", "-t", "tmpfs", "tmpfs", folder], check=True)
        for result in command.clean.glob(command.results):
            (shutil.copytree if result.is_dir() else shutil.copy)(result, folder / result.relative_to(command.clean))
        for room in [*sorted(seeded.sample(range(8, kilobytes), 3)), 2**19]:
            size = shutil.disk_usage(folder).used // 1024 + room
            subprocess.run(["mount", "-o", f"remount,size={size}k", folder], check=True)
            if (run := command.start(folder).end()).status == 0:
                break
            is_spared = command.left(folder) == command.left(command.clean)
            yield f"{command.name}: a full disk", is_spared and has_failed(run, "No space left on device"), run
        yield f"{command.name}: the rerun with room", command.is_clean(run, folder), run
        subprocess.run(["umount", folder], check=True)


def damage(bench: Bench) -> Checks:
    """One file of each kind of stage, of the store, of the ledger and of the run's model, and every table."""
    seeded, folder = Random(0), bench.fresh()
    shutil.copytree(bench.luigi.clean, folder, dirs_exist_ok=True)
    private = {SETTING: _private_resources(bench, folder)}
    for number, name in enumerate(("cut off", "altered", "deleted")):
        cache = folder / "output" / "cache"
        places = [*cache.iterdir(), *folder.glob("output/Run*/*/model"), *private[SETTING].glob("tables/*")]
        files = [
            sorted(file for file in place.rglob("*") if file.is_file() and file.stat().st_size) for place in places
        ]
        for file in {*map(seeded.choice, filter(None, files)), seeded.choice(sorted(cache.glob("*/*/_stage.json")))}:
            content = bytearray(file.read_bytes())
            content[len(content) // 2] ^= 1
            file.unlink() if number == 2 else file.write_bytes(content if number else content[: len(content) // 2])
        for command in (bench.extract, bench.luigi):
            run = command.start(folder, **private).end()
            is_told = all("is damaged, so the stage" in message for message in run.messages)
            yield f"{command.name}: files {name}", is_told and command.is_clean(run, folder, len(run.messages)), run


def _private_resources(bench: Bench, folder: Path) -> Path:
    """Links to the fetched packages, which nothing changes, and copies of the tables that the run uses."""
    (private := folder / "resources").mkdir()
    for package in resource_folder().glob("*-*"):
        (private / package.name).symlink_to(package)
    records = "".join(file.read_text() for file in bench.luigi.clean.glob("output/cache/*/*/_stage.json"))
    for table in resource_folder().glob("tables/*"):
        if table.name in records:
            shutil.copytree(table, private / "tables" / table.name)
    return private


@contextmanager
def _dask(bench: Bench) -> Iterator[tuple[Session, str, Callable[..., Session]]]:
    with ExitStack() as stack:
        scheduler = stack.enter_context(start("dask", *dask_scheduler(port := free_port()), cwd=bench.work))
        scheduler.meanwhile(lambda: is_listening(port))

        def worker(*before: object, nanny: bool = False) -> Session:
            words = [Path(sys.executable).with_name("dask"), *dask_worker(address, nanny=nanny)]
            started = stack.enter_context(start(*before, *words, cwd=bench.work))
            started.meanwhile(lambda: has_joined(started))
            return started

        yield scheduler, (address := f"tcp://127.0.0.1:{port}"), worker


def cluster(bench: Bench) -> Checks:
    with _dask(bench) as (scheduler, address, worker):
        folder, hidden = bench.fresh(), f'mount -t tmpfs tmpfs "{bench.work / "trial"}" && exec "$@"'
        with worker("unshare", "-rm", "sh", "-c", hidden, "sh"):
            run = bench.extract.start(folder, "--cluster", address)
            yield "extract: a worker with no sight of the cache", has_failed(run, "does not see the cache"), run
        first, second = worker(), worker(nanny=True)
        for command, fault, lose in (
            (bench.extract, "one of two workers lost", first.kill),
            (bench.luigi, "the only worker restarted", lambda: second.processes("spawn_main")[0].kill()),
        ):
            run = command.start(folder := bench.fresh(), "--cluster", address)
            run.meanwhile(lambda: stored(folder))
            lose()
            is_told = all(message.startswith("Waiting") for message in run.end().messages)
            yield f"{command.name}: {fault}", is_told and command.is_clean(run, folder, len(run.messages)), run
        run = bench.luigi.start(folder := bench.fresh(), "--cluster", address)
        run.meanwhile(lambda: stored(folder))
        scheduler.kill()
        yield "RunTAC2015: a lost scheduler", has_failed(run, address) and bench.luigi.reruns(folder), run


def other_tasks(bench: Bench) -> Checks:
    with _dask(bench) as (_, address, worker):
        worker()
        folder = bench.fresh()
        for task in OTHER_TASKS:
            words = [word.format(corpus=bench.corpus) for word in task.split()]
            run = start("luigi", "--module", "tasks", *words, "--cluster", address, cwd=folder).end()
            yield f"{words[0]}: on a cluster", (run.status, run.messages) == (0, []), run


def luigid(bench: Bench) -> Checks:
    folder, port = bench.fresh(), free_port()
    with start("luigid", "--address", "127.0.0.1", "--port", port, "--state-path", "state", cwd=folder) as server:
        server.meanwhile(lambda: is_listening(port))
        with bench.luigi.start(folder, "--scheduler-url", url := f"http://127.0.0.1:{port}") as run:
            run.meanwhile(lambda: stored(folder))
        run = bench.luigi.start(folder, "--scheduler-url", url)
        yield "RunTAC2015: through luigid, after a kill", bench.luigi.is_clean(run, folder), run


PIECES: dict[str, Callable[[Bench], Checks]] = {
    "kill_extract": lambda bench: kills(bench, bench.extract),
    "kill_luigi": lambda bench: kills(bench, bench.luigi),
    **{piece.__name__: piece for piece in (signals, twice, disk, damage, cluster, other_tasks, luigid)},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="A folder for the runs. Name a new one after any change to Sluice")
    parser.add_argument("pieces", nargs="*", help=f"Of {', '.join(PIECES)}; without any, all")
    parser.add_argument("--may-mount", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    pieces = [PIECES[name] for name in options.pieces or PIECES]
    if disk in pieces and not options.may_mount:
        again = ["unshare", "-rm", sys.executable, "-m", "benchmarks.faults", *sys.argv[1:], "--may-mount"]
        sys.exit(subprocess.call(again))
    bench, failures = Bench(options.work.resolve()), 0
    for piece in pieces:
        tried, passed = Counter[str](), Counter[str]()
        for fault, is_well, run in piece(bench):
            tried[fault] += 1
            passed[fault] += is_well
            if not is_well:
                print(f"FAILED {fault}, with status {run.status}:", *run.messages, sep="\n", flush=True)
        print(*(f"{passed[fault]} of {tried[fault]}  {fault}" for fault in tried), sep="\n", flush=True)
        failures += tried.total() - passed.total()
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
