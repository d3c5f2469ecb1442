"""Rebuilding the weights of the default extractor."""

from functools import cached_property
from pathlib import Path
from typing import Any

import luigi

from pipeline.errors import SluiceError
from pipeline.events.default.graph import WEIGHTS, folder_of
from pipeline.events.jobs import dataless_variant
from pipeline.events.system import System
from pipeline.runtime.stage import Stage
from tasks.command import Command, optional
from tasks.weights import install


class TrainDefault(Command):
    corpora: Any = optional("The folder of public corpora that docs/default.md describes")
    neural: Any = luigi.BoolParameter(description="Train the weights that go with the encoder")
    weights: Any = optional("The folder to write; without it, the weights that Sluice uses")

    @cached_property
    def system(self) -> System:
        return dataless_variant("neural" if self.neural else None, None)

    @cached_property
    def stages(self) -> list[Stage]:
        from pipeline.events.default.rebuilding import nugget_trainings, other_trainings

        if not self.corpora:
            raise SluiceError("TrainDefault needs --corpora.")
        arguments = self.system, Path(self.corpora).expanduser()
        return nugget_trainings(*arguments) + ([] if self.neural else other_trainings(*arguments))

    def targets(self) -> list[Stage]:
        return self.stages

    def report(self) -> None:
        for stage in self.stages:
            install(Path(self.weights or WEIGHTS / folder_of(self.system, "nuggets")), self.cache.path(stage))
