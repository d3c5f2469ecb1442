import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from benchmarks.sessions import Session
from pipeline.runtime.executor import ONE_THREAD
from pipeline.runtime.resources import SETTING

HERE = Path(__file__).parent
LUIGI_CFG = "[worker]\nwait_interval = 0.1\n[resources]\ncores = 2\n[core]\nrpc-retry-wait = 0\n"


@pytest.fixture(scope="session")
def fork():
    """As `Session.start`, at a fraction of the cost. `fault` is a kind and a moment, and `waits` shortens Dask's."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    environment = os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, [HERE.parents[1], HERE]))}
    command = [sys.executable, HERE / "nursery.py", str(theirs.fileno())]

    def fork(*words, cwd, fault=None, waits=None, **environment):
        order = {"words": words, "cwd": cwd, "fault": fault, "waits": waits or {}, "environment": environment}
        readers, writers = zip(*(os.pipe() for _ in range(3)), strict=True)
        socket.send_fds(ours, [json.dumps(order | {"words": list(map(str, words))}, default=str).encode()], writers)
        for writer in writers:
            os.close(writer)
        stdout, stderr, news = map(os.fdopen, readers)

        def wait():
            with news:
                return int(news.readline())

        return Session(int(news.readline()), stdout, stderr, wait)

    with subprocess.Popen(command, env=environment, pass_fds=[theirs.fileno()]), ours:
        theirs.close()
        yield fork


class Toy:
    """A folder in which the toy graph is run."""

    clean = "640 670"

    def __init__(self, folder, fork, sessions):
        self.folder, self.fork, self.sessions = folder, fork, sessions
        self.controls, self.result, self.resources = folder / "controls", folder / "result", folder / "resources"
        self.controls.mkdir(parents=True)
        shutil.copy(HERE / "toy_stages.py", folder)
        (folder / "luigi.cfg").write_text(LUIGI_CFG)

    def start(self, front, *options, **more):
        words = ["luigi", "--module", "toy", "Toy", "--workers", 2] if front == "luigi" else ["toy"]
        session = self.fork(*words, *options, cwd=self.folder, **{SETTING: self.resources} | more)
        return self.sessions.enter_context(session)

    def run(self, front, *options, **more):
        return self.start(front, *options, **more).end()

    def succeeds(self, session):
        """Gives the messages of a run that must end with the result of a clean one."""
        assert session.end().status == 0, session.said
        assert self.result.read_text() == self.clean
        return session.messages

    def fails(self, session):
        """Gives the one message of a run that must fail."""
        assert (session.end().status, len(session.messages)) == (1, 1), "\n".join(session.said)
        return session.messages[0]

    def order(self, control):
        (self.controls / control).touch()

    def release(self):
        for file in [*self.controls.glob("hold-*"), *self.controls.glob("die-*")]:
            file.unlink()

    def ran(self, name="*"):
        """The ids of the processes that began this job."""
        return {int(file.name.rpartition("-")[2]) for file in self.controls.glob(f"began-{name}-*")}


@pytest.fixture
def toys(tmp_path, fork):
    with ExitStack() as sessions:
        yield lambda name: Toy(tmp_path / str(name), fork, sessions)


@pytest.fixture
def toy(toys):
    return toys("toy")
