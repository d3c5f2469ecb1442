"""Fetching the language resources ahead of the first run."""

from pipeline.annotation.layers import WORDNET
from pipeline.annotation.resources import RESOURCES
from pipeline.lexicons.choice import DEFAULTS
from pipeline.runtime.resources import Resource, resource_folder
from pipeline.runtime.stage import Stage
from tasks.command import Command


class FetchResources(Command):
    def targets(self) -> list[Stage | Resource]:
        return [*RESOURCES, WORDNET, *DEFAULTS]

    def report(self) -> None:
        print(resource_folder())
