"""A real Dask scheduler and workers, on this machine's loopback address."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.commands import environment, program

LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
PATIENCE = 120  # seconds


@contextmanager
def dask_cluster(workers: int, folder: Path) -> Iterator[str]:
    """The scheduler's address, once all the workers have joined. Their log is in `folder`."""
    from distributed import Client

    file = folder / "scheduler.json"
    with ExitStack() as stack, (folder / "dask.log").open("w") as log:

        def start(*words: object) -> None:
            command = list(map(str, [program("dask"), *words, *LOCAL, "--scheduler-file", file]))
            process = subprocess.Popen(command, cwd=folder, env=environment(), stdout=log, stderr=log)
            stack.enter_context(process)
            stack.callback(process.terminate)

        start("scheduler", "--port", 0)
        start("worker", "--nworkers", workers, "--nthreads", 1)
        with Client(scheduler_file=str(file), timeout=PATIENCE) as client:
            client.wait_for_workers(workers, timeout=PATIENCE)
        yield json.loads(file.read_bytes())["address"]
