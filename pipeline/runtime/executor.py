"""Where jobs run: in this process, or in long-lived spawned ones. `cluster.py` has the third place."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import TYPE_CHECKING, Any

from pipeline.errors import Interruption, SluiceError
from pipeline.runtime.stage import IN_PROCESS, Stage

if TYPE_CHECKING:
    from loky import ProcessPoolExecutor

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"), "1")
JOBS_AHEAD = 2  # for each worker, so that none waits and the rest stay here
WORKER_DIED = "The worker process died each time that it was given this work. It may have run out of memory."
INTERRUPTED = "Interrupted. The same command resumes."
NO_LEAK_WARNING = "ignore:resource_tracker"  # of the locks of a killed run, which that process then frees

Job = Callable[[], Any]
Outcomes = Iterator[tuple[int, Any]]
"""As each job ends, its number with its result or its exception."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Executor:
    """Runs jobs with one thread each, so that a result never depends on the number of workers."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.refused: set[str] = set()  # the workers that may not serve, of which the user has been told
        self._pool: ProcessPoolExecutor | None = None
        self._warming: list[Future] = []

    def admit(self, stages: Sequence[Stage]) -> set[str]:
        """Fail now if no worker can run these stages, and give those that are refused. This machine's never are."""
        return self.refused

    def warm_up(self, job: Job) -> None:
        """Start the local workers now, each on a job that loads what it needs. `map` raises any refusal by it."""
        self._warming = [self._submit(job) for _ in range(self.workers)]

    def call(self, job: Job, stage: Stage) -> None:
        """Run a whole stage."""
        job()

    def map(self, jobs: Sequence[Job], stages: Sequence[Stage], *, parallel: bool) -> Outcomes:
        """Run shards of these stages. Workers start at the first need, and serve later calls too."""
        if jobs and self._warming and isinstance(refusal := self._warming.pop(0).exception(), SluiceError):
            raise refusal
        if self.workers > 1 and (parallel or self._pool) and stages[0].parallel_from != IN_PROCESS:
            return self._in_workers(jobs)
        return ((number, attempt(job)) for number, job in enumerate(jobs))

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
            self._pool, self._warming = None, []

    def _in_workers(self, jobs: Sequence[Job]) -> Outcomes:
        """A worker's death ends the pool. Each job that was under way then runs alone, to show if it is to blame."""
        waiting, running = deque(range(len(jobs))), dict[Future, int]()
        while waiting or running:
            while waiting and len(running) < JOBS_AHEAD * self.workers:
                running[self._submit(jobs[waiting[0]])] = waiting[0]
                waiting.popleft()
            done = wait(running, return_when=FIRST_COMPLETED).done
            if any(isinstance(future.exception(), BrokenExecutor) for future in done):
                self.close()
                yield from ((number, self._alone(jobs[number])) for number in running.values())
                running.clear()
            else:
                yield from ((running.pop(future), future.exception() or future.result()) for future in done)

    def _alone(self, job: Job) -> Any:
        future = self._submit(job)
        if isinstance(future.exception(), BrokenExecutor):
            self.close()
            return Interruption(WORKER_DIED)
        return future.exception() or future.result()

    def _submit(self, job: Job) -> Future:
        self._pool = self._pool or spawned_pool(self.workers)
        try:
            with _deaf_to_ctrl_c():
                return self._pool.submit(job)
        except BrokenExecutor as error:
            (failed := Future[Any]()).set_exception(error)
            return failed


def attempt(job: Job) -> Any:
    try:
        return job()
    except Exception as error:
        return error


def spawned_pool(workers: int) -> ProcessPoolExecutor:
    from loky import ProcessPoolExecutor  # unlike multiprocessing, it does not rerun the user's script

    if NO_LEAK_WARNING not in sys.warnoptions:
        sys.warnoptions.append(NO_LEAK_WARNING)
    pool = ProcessPoolExecutor(workers, env=ONE_THREAD, initializer=_start_worker, initargs=(os.getpid(),))
    if os.name == "posix":
        resource_tracker.ensure_running()  # now, because its start lets Ctrl-C through again
    return pool


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    end_with_parent(parent)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Hold the signal back for a moment. A worker that starts meanwhile inherits that, so it has no traceback."""
    if os.name != "posix" or threading.current_thread() is not threading.main_thread():
        yield
        return
    heard: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))  # another thread may receive it
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


def end_with_parent(parent: int) -> None:
    """A killed run must leave no worker behind."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
