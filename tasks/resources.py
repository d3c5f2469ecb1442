"""Fetching the language resources ahead of the first run."""

from typing import Any

import luigi

from pipeline.annotation.defaults import DEFAULT_RESOURCES
from pipeline.annotation.resources import SPACY_CHINESE
from pipeline.languages import language_code
from pipeline.runtime.resources import Resource, resource_folder
from pipeline.runtime.stage import Stage
from tasks.command import Command


class FetchResources(Command):
    language: Any = luigi.Parameter(default="en", description="With zh, the Chinese pipeline too")

    def targets(self) -> list[Stage | Resource]:
        return [*DEFAULT_RESOURCES, *([SPACY_CHINESE] if language_code(self.language) == "zh" else [])]

    def report(self) -> None:
        print(resource_folder())
