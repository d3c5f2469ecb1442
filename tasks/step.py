"""A stage as a Luigi task. Its requirements follow from its inputs, and its target from its digest."""

import os
import socket
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from importlib import import_module
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import luigi
from filelock import FileLock

from pipeline.runtime.cache import Cache
from pipeline.runtime.ledger import LEDGER
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Stage, in_order
from tasks.processes import Outage, tied_to_the_run

THIS_RUN = f"{socket.gethostname()}-{os.getpid()}-{os.urandom(2).hex()}"
"""In each task's id. Runs share work through the cache, so `luigid` must never make one wait for another's task."""


class Plan:
    """What the steps of one command share: the cache, which outputs to replace, and what must come first."""

    def __init__(
        self, cache: Cache, targets: Sequence[Stage | Resource], checks: Sequence[Stage], *, force: bool
    ) -> None:
        self.cache, self.digest, self.outage = cache, f"{cache.folder} {THIS_RUN}", Outage()
        missing = cache.missing(*checks, *targets)
        self.replaced = {stage.digest: self._finished(stage) for stage in targets if force and isinstance(stage, Stage)}
        resources = (node for node in missing if isinstance(node, Resource))
        # What a user can get wrong runs first and in turn, so that the first mistake stops all the rest.
        self.gates = [node for node in in_order(*checks, *resources) if not self.is_done(node)]
        # Luigi never looks behind a finished task, and the report may read what is missing there.
        stages = [node for node in missing if isinstance(node, Stage)]
        required = {node.digest for stage in stages for node in stage.requirements}
        self.goals = [*checks, *targets, *(stage for stage in stages if stage.digest not in required)]
        self.refused = _admit(cache, stages) if cache.cluster and stages else set()

    def steps(self) -> list["Step"]:
        return [Step.of(stage, self) for stage in {stage.digest: stage for stage in self.goals}.values()]

    def is_done(self, node: Stage | Resource) -> bool:
        if isinstance(node, Stage) and node.digest in self.replaced:
            return self._finished(node) not in (None, self.replaced[node.digest])
        return self.cache.has(node)

    def before(self, node: Stage | Resource) -> list[Stage | Resource]:
        """The gate that the node waits for, and its own requirements."""
        place = next((at for at, gate in enumerate(self.gates) if gate.digest == node.digest), len(self.gates))
        return [*self.gates[:place][-1:], *(node.requirements if isinstance(node, Stage) else ())]

    def _finished(self, stage: Stage) -> float | None:
        return self.cache.record(stage)["finished"] if self.cache.has(stage) else None


def _admit(cache: Cache, stages: Sequence[Stage]) -> set[str]:
    """One message for a cluster that cannot serve. A Dask client's threads must not be in the process that forks."""
    import_module("distributed")
    with Pool(1) as process:
        return process.apply(_refused_workers, (cache.folder, cache.cluster, stages))


def _refused_workers(folder: Path, cluster: str | None, stages: Sequence[Stage]) -> set[str]:
    with tied_to_the_run(), closing(Cache(folder, cluster=cluster).executor) as executor:
        return executor.admit(stages)


class ValueParameter(luigi.Parameter):
    """An object that is handed from task to task, and that Luigi knows by its digest."""

    def serialize(self, value: Any) -> str:
        return value.digest

    def _warn_on_wrong_param_type(self, name: str, value: Any) -> None:
        """Any type is right."""


class Step(luigi.Task):
    stage: Any = ValueParameter()
    plan: Any = ValueParameter()
    label: Any = luigi.Parameter(significant=False)

    @classmethod
    def of(cls, stage: Stage | Resource, plan: Plan) -> "Step":
        return cls(stage=stage, plan=plan, label=str(stage))

    @property
    def task_family(self) -> str:
        """The name in `luigid`'s graph."""
        return str(self.stage)

    def requires(self) -> list["Step"]:
        return [Step.of(stage, self.plan) for stage in self.plan.before(self.stage)]

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(self.plan.cache.path(self.stage))

    def complete(self) -> bool:
        if self.plan.is_done(self.stage):
            return True
        if isinstance(self.stage, Stage):  # imported once before the forks, and not again in each
            for module in (self.stage.module, "pandas", *self.stage.preload):
                import_module(module)
        return False

    def process_resources(self) -> dict[str, int]:
        """A stage that starts workers claims their cores, so that nothing else runs beside it."""
        return {"cores": self._workers()} if luigi.interface.core().local_scheduler and not self._cluster else {}

    def run(self) -> None:
        options: dict[str, Any] = {"workers": self._workers(), "cluster": self._cluster, "listener": self._tell}
        cache = Cache(self.plan.cache.folder, progress=True, **options)
        cache.executor.refused = self.plan.refused
        with tied_to_the_run(), self.plan.outage.told_once(), self._turn(), closing(cache.executor):
            cache.build(self.stage, force=self.stage.digest in self.plan.replaced)

    @property
    def _cluster(self) -> str | None:
        return self.plan.cache.cluster

    def _workers(self) -> int:
        if self._cluster or not getattr(self.stage, "parallel_from", None):
            return 1
        return min(luigi.interface.core().workers, luigi.configuration.get_config().getint("resources", "cores"))

    def _turn(self) -> AbstractContextManager[object]:
        """`luigid` does not know this machine's cores, so under it the stages that start workers take turns."""
        if self._workers() == 1 or luigi.interface.core().local_scheduler:
            return nullcontext()
        return FileLock(self.plan.cache.folder / LEDGER / f"{socket.gethostname()}.lock")

    def _tell(self, share: float, state: str) -> None:
        self.set_progress_percentage(round(100 * share))
        self.set_status_message(state)
