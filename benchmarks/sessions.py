"""A command in a session of its own, to signal it, hear what it says and see that it leaves nothing. Needs Linux."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, Self, TypeVar

import psutil

PATIENCE_SECONDS = 300  # only so that a hang ends
PROGRESS = re.compile(r" *\d+\.\d s  |fetch |changed since |.*: [\d,]+ of [\d,]+ shards")

Value = TypeVar("Value")


def until(condition: Callable[[], Value]) -> Value:
    deadline = time.time() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.time() > deadline:
            raise TimeoutError(condition)
        time.sleep(0.02)
    return value


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


class Session:
    def __init__(self, pid: int, stdout: IO[str], stderr: IO[str], wait: Callable[[], int]) -> None:
        self.pid, self.status = pid, None
        self.printed: list[str] = []
        self.said: list[str] = []

        def hear(stream: IO[str], lines: list[str]) -> None:
            with stream:
                lines.extend(line.rstrip("\n") for line in stream)

        self._threads = [
            Thread(target=hear, args=(stdout, self.printed), daemon=True),
            Thread(target=hear, args=(stderr, self.said), daemon=True),
            Thread(target=lambda: setattr(self, "status", wait()), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    @classmethod
    def start(cls, program: str, *arguments: object, cwd: Path, **environment: object) -> Self:
        """`program` is one of this environment's, or else the system's."""
        own = Path(sys.executable).parent / program
        process = subprocess.Popen(
            [own if own.exists() else program, *map(str, arguments)],
            cwd=cwd,
            env=os.environ | {name: str(value) for name, value in environment.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        return cls(process.pid, process.stdout, process.stderr, process.wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def messages(self) -> list[str]:
        """What it said, apart from its progress."""
        return [line for line in self.said if line and not PROGRESS.match(line)]

    def processes(self, word: str = "") -> list[psutil.Process]:
        """The live ones, or those with this word in their command."""
        found = []
        for pid in psutil.pids():
            with suppress(ProcessLookupError, psutil.NoSuchProcess):
                if os.getsid(pid) == self.pid and (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
                    found += [process] if word in " ".join(process.cmdline()) else []
        return found

    def signal(self, number: int, *, group: bool) -> None:
        with suppress(ProcessLookupError):
            os.kill(-self.pid if group else self.pid, number)

    def meanwhile(self, condition: Callable[[], Value]) -> Value:
        """Wait for something that must happen before the command ends."""
        until(lambda: condition() or self.status is not None)
        if value := condition():
            return value
        raise RuntimeError("\n".join([f"It ended early, with status {self.status}:", *self.end().said]))

    def end(self) -> Self:
        """Wait for the command, and for every process that it started."""
        for thread in self._threads:
            thread.join(PATIENCE_SECONDS)
        until(lambda: not self.processes())
        return self

    def kill(self) -> None:
        if self.processes():
            self.signal(9, group=True)
        self.end()


def dask_scheduler(port: int) -> list[str]:
    """The arguments of `dask`. Without a dashboard it still serves HTTP, so that too is bound to the loopback."""
    return f"scheduler --host 127.0.0.1 --port {port} --no-dashboard --dashboard-address 127.0.0.1:0".split()


def dask_worker(address: str, *, nanny: bool = False) -> list[str]:
    options = "--host 127.0.0.1 --nthreads 1 --no-dashboard --dashboard-address 127.0.0.1:0"
    return ["worker", address, *options.split(), "--nanny" if nanny else "--no-nanny"]


def has_joined(worker: Session) -> bool:
    return any("Registered to" in line for line in worker.said)
