"""The executor that sends jobs to Dask workers, which share the cache folder and have Sluice as this machine has."""

from __future__ import annotations

import logging
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from pipeline.errors import Interruption, SluiceError
from pipeline.runtime.executor import JOBS_AHEAD, WORKER_DIED, Executor, Job, Outcomes
from pipeline.runtime.parcels import Answer, call_parcel, pack, run_parcel
from pipeline.runtime.stage import Files, Input, Stage
from pipeline.runtime.survey import Survey

if TYPE_CHECKING:
    from distributed import Client, Future

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # for a worker to join, while there is none
LOOK_EVERY_SECONDS = 2  # for workers that have come or gone
MAX_LOSSES = 3  # of the workers of one job, before it is taken to be the cause

logger = logging.getLogger(__name__)


class Cluster(Executor):
    def __init__(self, address: str, folder: Path, locate: Callable[[Input], Path]) -> None:
        if not find_spec("distributed"):
            raise SluiceError('--cluster needs the extra "cluster". In Sluice\'s folder, run: pip install ".[cluster]"')
        super().__init__(1)
        self.address, self.folder, self.locate = address, folder, locate
        self._client: Client | None = None

    def call(self, job: Job, stage: Stage) -> None:
        if not is_sent(stage):
            return job()
        for _, outcome in self.map([job], [stage], parallel=True):
            if isinstance(outcome, BaseException):
                raise outcome
        return None

    def map(self, jobs: Sequence[Job], stages: Sequence[Stage], *, parallel: bool) -> Outcomes:
        """Dask moves the jobs of a lost worker to the others that they were allowed. Failing that, they start anew.

        They then run one at a time, so that only a job that kills its workers goes on losing them.
        """
        if not jobs:
            return
        waiting, running = deque(range(len(jobs))), dict["Future", tuple[int, set[str]]]()
        ended, losses = Event(), Counter[int]()
        for workers in self._fit_workers(stages):
            for future, (number, allowed) in list(running.items()):
                if self._ask(_was_given_up, future) or not (future.done() or allowed & workers):
                    del running[future]
                    self._ask(future.cancel)
                    losses[number] += 1
                    if losses[number] < MAX_LOSSES:
                        waiting.appendleft(number)
                    else:
                        yield number, Interruption(WORKER_DIED)
            while waiting and len(running) < JOBS_AHEAD * len(workers):
                if running and any(losses[number] for number in (waiting[0], *(n for n, _ in running.values()))):
                    break
                parcel = pack(jobs[number := waiting.popleft()])
                future = self._ask(self.client.submit, run_parcel, parcel, workers=list(workers), pure=False)
                future.add_done_callback(lambda _: ended.set())
                running[future] = number, workers
            ended.wait(LOOK_EVERY_SECONDS if running else 0)
            ended.clear()
            for future in [future for future in running if future.done()]:
                if answer := self._ask(_answer_of, future):
                    yield running.pop(future)[0], answer.opened()
            if not (waiting or running):
                return

    def admit(self, stages: Sequence[Stage]) -> set[str]:
        if sent := [stage for stage in stages if is_sent(stage)]:
            next(self._fit_workers(sent))
        return self.refused

    def close(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    @property
    def client(self) -> Client:
        from distributed import Client

        if self._client is None:
            for name in ("distributed", "distributed.client"):  # they log with a traceback what is told here in a line
                logging.getLogger(name).setLevel(logging.CRITICAL)
            logging.getLogger("asyncio").addFilter(_is_not_of_a_lost_result)
            try:
                self._client = Client(self.address, timeout=CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError) as error:
                advice = "Give the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786."
                raise Interruption(f"No Dask scheduler answers at {self.address}: {error}. {advice}") from None
        return self._client

    def _fit_workers(self, stages: Sequence[Stage]) -> Iterator[set[str]]:
        """Again and again, the workers that are there now and may run these stages. Each is surveyed once."""
        faults: dict[str, str | None] = {}
        with Survey.of(stages, self.locate, self.folder) as survey:
            alone_since, waited, served = time.time(), False, False
            while True:
                present = set(self._ask(self.client.nthreads))
                faults = {each: faults[each] for each in present & set(faults)}  # an address may come back as another
                if new := sorted(present - set(faults)):
                    answers = self._ask(self.client.run, call_parcel, pack(survey.take), workers=new, on_error="return")
                    faults |= {each: survey.fault(answers[each]) for each in new if not _is_lost(answers[each])}
                refusals = {
                    each: f"The Dask worker {each} is refused: {faults[each]}" for each in faults if faults[each]
                }
                if fit := {each for each in present & set(faults) if not faults[each]} - self.refused:
                    for each in sorted(set(refusals) - self.refused):
                        logger.warning("%s", refusals[each])
                    self.refused |= set(refusals)
                    looked = time.time()
                    while time.time() - looked < LOOK_EVERY_SECONDS:
                        yield fit
                    alone_since, served = time.time(), True
                elif present and not served and present <= set(refusals):
                    raise Interruption("\n".join(refusals[each] for each in sorted(present)))
                elif time.time() - alone_since > PATIENCE_SECONDS:
                    raise Interruption(f"{self.address} has no worker. Start one with `dask worker {self.address}`.")
                else:
                    if not waited:
                        logger.warning("Waiting %d s for a worker to join %s.", PATIENCE_SECONDS, self.address)
                    waited = True
                    time.sleep(0.5)

    def _ask(self, question: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        try:
            return question(*arguments, **options)
        except Exception as error:  # Dask has no class of its own for a lost scheduler
            problem = f"The Dask scheduler at {self.address} was lost ({type(error).__name__})."
            raise Interruption(f"{problem} When it is back, the same command resumes.") from error


def is_sent(stage: Stage) -> bool:
    """A whole stage stays on this machine if it reads the user's files, or makes one of this machine's resources."""
    reads_files = any(isinstance(value, Files) for _, value in stage.named_inputs())
    return stage.is_sharded or not (reads_files or stage.derived_resource)


def _is_lost(answer: object) -> bool:
    return isinstance(answer, OSError)


def _is_not_of_a_lost_result(record: logging.LogRecord) -> bool:
    """Dask leaves this error behind when it stops waiting for a result whose worker has gone."""
    return not (record.exc_info and type(record.exc_info[1]).__name__ == "AllExit")


def _was_given_up(future: Future) -> bool:
    from distributed import KilledWorker

    return future.status == "error" and isinstance(future.exception(), KilledWorker)


def _answer_of(future: Future) -> Answer | None:
    """None if workers were lost: too many for Dask to go on, or one between finishing and handing over."""
    from distributed import KilledWorker

    try:
        return future.result(timeout=CONNECT_SECONDS)
    except (KilledWorker, TimeoutError):
        return None
