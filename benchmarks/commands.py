"""Running a command as a user would, with its time and memory. Needs Linux."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
LAUNCHER = Path(__file__).with_name("launcher.py")
PROGRESS_LINE = re.compile(r"^ *(\d+\.\d) s  (\S+) (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float  # the seconds of all its processes
    own_cpu: float  # those of the first alone, without its workers
    megabytes: int  # the peak of the largest process
    stdout: str
    stderr: str


class CommandError(SystemExit):
    """A command ended with a status other than 0. Uncaught, it ends the benchmark with its message."""


class Built(NamedTuple):
    seconds: float
    kind: str
    label: str


@contextmanager
def one_core() -> Iterator[None]:
    """Pin this thread, and the processes that it starts."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def environment(source: Path = ROOT) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(source)}


def run(command: Sequence[object], *, source: Path = ROOT, folder: Path | None = None, pinned: bool = False) -> Run:
    """Run with the packages under `source`, in that folder unless another is given."""
    words = list(map(str, command))
    with NamedTemporaryFile("r") as usage, one_core() if pinned else nullcontext():
        launch = [sys.executable, "-I", str(LAUNCHER), usage.name, *words]
        process = subprocess.run(
            launch, cwd=folder or source, env=environment(source), capture_output=True, text=True, check=False
        )
        if process.returncode:
            raise CommandError(f"{shlex.join(words)}\nended with status {process.returncode}:\n{process.stderr}")
        return Run(**json.load(usage), stdout=process.stdout, stderr=process.stderr)


def program(name: str) -> Path:
    return Path(sys.executable).with_name(name)


def peer(name: str) -> list[str]:
    return [sys.executable, "-m", f"benchmarks.peers.{name}"]


def run_task(task: str, *options: object, source: Path = ROOT, pinned: bool = False) -> Run:
    return run([program("luigi"), "--module", "tasks", task, *options], source=source, pinned=pinned)


def folder_of(experiment: Run) -> Path:
    """The run's folder, which a task prints last."""
    return Path(experiment.stdout.splitlines()[-1])


def scores_of(experiment: Run) -> dict[str, Any]:
    return json.loads((folder_of(experiment) / "scores.json").read_bytes())


def stages_built(task: Run) -> list[Built]:
    return [Built(float(seconds), kind, label) for seconds, kind, label in PROGRESS_LINE.findall(task.stderr)]
