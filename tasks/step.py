"""A stage as a Luigi task. Its requirements follow from its inputs, and its target from its digest."""

from importlib import import_module
from pathlib import Path
from typing import Any

import luigi

from pipeline.runtime.cache import Cache
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Stage


class ValueParameter(luigi.Parameter):
    """An object that is handed from task to task, and that Luigi knows by its digest."""

    def serialize(self, value: Any) -> str:
        return str(getattr(value, "digest", ""))

    def _warn_on_wrong_param_type(self, name: str, value: Any) -> None:
        """Any type is right."""


class Step(luigi.Task):
    stage: Any = ValueParameter()
    folder: Any = luigi.PathParameter()
    label: Any = luigi.Parameter(significant=False)
    after: Any = ValueParameter(significant=False)  # stages that must succeed first, though they are no input
    force: Any = luigi.BoolParameter()

    @classmethod
    def of(cls, stage: Stage | Resource, folder: Path, after: tuple[Stage, ...] = (), *, force: bool = False) -> "Step":
        return cls(stage=stage, folder=folder, label=str(stage), after=after, force=force)

    def requires(self) -> list["Step"]:
        needed = self.stage.requirements if isinstance(self.stage, Stage) else []
        if all(check.digest != self.stage.digest for check in self.after):
            needed = [*self.after, *needed]
        return [Step.of(stage, self.folder, self.after) for stage in needed]

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(Cache(self.folder).path(self.stage))

    def complete(self) -> bool:
        if Cache(self.folder).has(self.stage) and not (self.force and self._is_scheduling()):
            return True
        if isinstance(self.stage, Stage):  # imported once before the forks, and not again in each
            for module in (self.stage.module, "pandas", *self.stage.preload):
                import_module(module)
        return False

    def _is_scheduling(self) -> bool:
        """Luigi first asks whether a task is complete when it schedules it, and later only to check."""
        asked, self._asked = getattr(self, "_asked", False), True
        return not asked

    def process_resources(self) -> dict[str, int]:
        """A stage that starts workers claims their cores, so that nothing else runs beside it."""
        return {"cores": self._workers()}

    def run(self) -> None:
        cache = Cache(self.folder, workers=self._workers(), progress=True)
        try:
            cache.build(self.stage, force=self.force)
        finally:
            cache.executor.close()

    def _workers(self) -> int:
        if not getattr(self.stage, "parallel_from", None):
            return 1
        return min(luigi.interface.core().workers, luigi.configuration.get_config().getint("resources", "cores"))
