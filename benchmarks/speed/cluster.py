"""A real Dask scheduler and workers, on this machine's loopback address."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks.commands import environment
from benchmarks.sessions import Session, dask_scheduler, dask_worker, free_port, has_joined, is_listening


@contextmanager
def dask_cluster(workers: int, folder: Path) -> Iterator[str]:
    """The scheduler's address, once all the workers have joined. Each has a nanny, as `dask worker` gives it."""
    port, dask = free_port(), partial(Session.start, "dask", cwd=folder, **environment())
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:
        stack.enter_context(dask(*dask_scheduler(port))).meanwhile(partial(is_listening, port))
        for worker in [stack.enter_context(dask(*dask_worker(address, nanny=True))) for _ in range(workers)]:
            worker.meanwhile(partial(has_joined, worker))
        yield address
