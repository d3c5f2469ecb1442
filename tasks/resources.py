"""Fetching the language resources ahead of the first run."""

from pipeline.annotation.defaults import DEFAULT_RESOURCES
from pipeline.runtime.resources import Resource, resource_folder
from pipeline.runtime.stage import Stage
from tasks.command import Command


class FetchResources(Command):
    def targets(self) -> list[Stage | Resource]:
        return list(DEFAULT_RESOURCES)

    def report(self) -> None:
        print(resource_folder())
