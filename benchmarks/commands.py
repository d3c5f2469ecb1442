"""Running a command as a user would, with its time and memory. Needs Linux."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from time import perf_counter
from typing import Any

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: int  # the peak of the largest process. Linux starts the count at our own peak, so stay small until then
    stdout: str
    stderr: str


@contextmanager
def one_core() -> Iterator[None]:
    """Pin this thread, and the processes that it starts."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def run(command: Sequence[object], *, source: Path = ROOT, pinned: bool = False) -> Run:
    """Run with the packages under `source`. A failure ends the benchmark."""
    arguments, environment = list(map(str, command)), os.environ | {"PYTHONPATH": str(source)}
    print(*arguments, file=sys.stderr)
    with TemporaryFile("w+") as out, TemporaryFile("w+") as err, one_core() if pinned else nullcontext():
        started = perf_counter()
        process = subprocess.Popen(arguments, cwd=source, env=environment, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        finished = Run(seconds, usage.ru_maxrss // 1024, out.read(), err.read())
    if process.returncode:
        raise SystemExit(f"{finished.stderr}\nThe command ended with status {process.returncode}.")
    return finished


def run_tac2015(*options: object, source: Path = ROOT, pinned: bool = False) -> Run:
    luigi = Path(sys.executable).with_name("luigi")
    return run([luigi, "--module", "tasks", "RunTAC2015", *options], source=source, pinned=pinned)


def scores_of(experiment: Run) -> dict[str, Any]:
    """The scores in the folder that `RunTAC2015` prints last."""
    return json.loads(Path(experiment.stdout.splitlines()[-1], "scores.json").read_bytes())
