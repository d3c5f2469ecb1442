"""A stage as a Luigi task. Its requirements follow from its inputs, and its target from its digest."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import luigi

from pipeline.runtime.cache import Cache
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Stage, in_order


class Plan:
    """What the steps of one command share: the cache, which outputs to replace, and what must come first."""

    def __init__(
        self, cache: Cache, targets: Sequence[Stage | Resource], checks: Sequence[Stage], *, force: bool
    ) -> None:
        self.cache = cache
        self.replaced = {stage.digest: self._finished(stage) for stage in targets if force and isinstance(stage, Stage)}
        resources = (node for node in in_order(*targets) if isinstance(node, Resource))
        # What a user can get wrong runs first and in turn, so that the first mistake stops all the rest.
        self.gates = [node for node in in_order(*checks, *resources) if not self.is_done(node)]
        self.digest = str(cache.folder)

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
        return {"cores": self._workers()}

    def run(self) -> None:
        cache = Cache(self.plan.cache.folder, workers=self._workers(), progress=True)
        try:
            cache.build(self.stage, force=self.stage.digest in self.plan.replaced)
        finally:
            cache.executor.close()

    def _workers(self) -> int:
        if not getattr(self.stage, "parallel_from", None):
            return 1
        return min(luigi.interface.core().workers, luigi.configuration.get_config().getint("resources", "cores"))
