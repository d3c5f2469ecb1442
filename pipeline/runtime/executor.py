"""The executor that a stage maps its shards over: this process, or long-lived spawned ones."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor as Pool
from concurrent.futures import as_completed

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"), "1")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Executor:
    """Runs jobs with one thread each, so that a result never depends on the number of workers."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._pool: Pool | None = None

    def run(self, jobs: Sequence[Callable[[], None]], *, parallel: bool) -> Iterator[None]:
        """Yield as each job ends. Workers start at the first need, and serve later calls too."""
        if self.workers > 1 and len(jobs) > 1 and (parallel or self._pool):
            if self._pool is None:
                from loky import ProcessPoolExecutor  # unlike multiprocessing, it does not rerun the user's script

                self._pool = ProcessPoolExecutor(
                    self.workers, env=ONE_THREAD, initializer=end_with_parent, initargs=(os.getpid(),)
                )
            yield from (future.result() for future in as_completed([self._pool.submit(job) for job in jobs]))
        else:
            yield from (job() for job in jobs)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)  # type: ignore[call-arg]
            self._pool = None


def end_with_parent(parent: int) -> None:
    """A killed run must leave no worker behind."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
