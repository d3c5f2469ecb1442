"""Fetching the language resources, and fitting the default extractor, ahead of the first run."""

from typing import Any

import luigi

from pipeline.offline import needed_offline
from pipeline.runtime.resources import Resource, resource_folder
from pipeline.runtime.stage import Stage
from tasks.command import Command


class FetchResources(Command):
    language: Any = luigi.Parameter(default="en", description="With es or zh, what that language needs too")
    neural: Any = luigi.BoolParameter(description="The encoders and translator of the neural systems too")

    def targets(self) -> list[Stage | Resource]:
        return needed_offline(self.language, neural=self.neural)

    def report(self) -> None:
        print(resource_folder())
