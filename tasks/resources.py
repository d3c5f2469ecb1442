"""Fetching the language resources, and fitting the default extractor, ahead of the first run."""

from typing import Any

import luigi

from pipeline.annotation.defaults import DEFAULT_RESOURCES
from pipeline.annotation.resources import SPACY_CHINESE
from pipeline.events.jobs import dataless_variant
from pipeline.events.model_graph import fitted
from pipeline.languages import language_code
from pipeline.runtime.resources import Resource, resource_folder
from pipeline.runtime.stage import Stage
from tasks.command import Command


class FetchResources(Command):
    language: Any = luigi.Parameter(default="en", description="With zh, the Chinese pipeline too")

    def targets(self) -> list[Stage | Resource]:
        chinese = [SPACY_CHINESE] if language_code(self.language) == "zh" else []
        return [*DEFAULT_RESOURCES, *chinese, fitted(dataless_variant(None, None))]

    def report(self) -> None:
        print(resource_folder())
