"""A task for each stage, to run it alone with what it needs. Each prints where its outputs are."""

from typing import Any

import luigi

from evaluation.experiment import format_results
from pipeline.events import graph
from pipeline.events.description import describe_data
from pipeline.events.experiment import FOLDS
from pipeline.events.publishing import read_results
from pipeline.events.system import System
from pipeline.events.systems import DEFAULT
from pipeline.families import family_module
from pipeline.runtime.stage import Stage
from tasks.command import ExperimentCommand, NumberParameter, optional


class StageCommand(ExperimentCommand):
    system: Any = luigi.Parameter(default=DEFAULT)
    family: Any = optional("One of the system's feature families; without it, all")
    fold: Any = NumberParameter(default=None, description="One fold, from 1")
    force: Any = luigi.BoolParameter(description="Run this stage again even though it is cached")

    def system_names(self) -> str:
        return self.system

    def checks(self) -> list[Stage]:
        return self.experiment.corpora

    def targets(self) -> list[Stage]:
        if self.family:  # a mistyped value is refused even by a stage that has no use for it
            family_module(self.family)
        if self.fold is not None:
            self.experiment.fold(self.fold)
        return [stage for system in self.experiment.systems for stage in self.stages(system)]

    def stages(self, system: System) -> list[Stage]:
        raise NotImplementedError

    def report(self) -> None:
        for stage in self.targets():
            print(f"{stage}\t{self.cache.path(stage)}")


class Ingest(StageCommand):
    def stages(self, system: System) -> list[Stage]:
        return self.experiment.corpora


class Annotate(StageCommand):
    def stages(self, system: System) -> list[Stage]:
        corpora, translated = self.experiment.corpora, self.experiment.translated
        if translated and self.experiment.translates(system):
            corpora = [self.experiment.corpus, translated.labelled]
        found = (
            graph.layers(each, [self.family]) if self.family else graph.system_layers(each, system) for each in corpora
        )
        return [layer for layers in found for layer in layers.values()]


class ExtractFeatures(StageCommand):
    def stages(self, system: System) -> list[Stage]:
        uses = [(name, family) for name, decision in system.decisions.items() for family in decision.families]
        if self.family:
            uses = [use for use in uses if use[1] == self.family] or [(graph.first_decision(self.family), self.family)]
        return [graph.features(self.experiment.corpus, *use) for use in uses]


class Train(StageCommand):
    """With no --fold, the model of the whole corpus."""

    def stages(self, system: System) -> list[Stage]:
        experiment = self.experiment
        fold = None if self.fold is None else experiment.fold(self.fold)
        trainings = list(experiment.trainings(system, fold).values())
        return trainings if fold else [*trainings, experiment.models[system.name]]


class Decode(StageCommand):
    def checks(self) -> list[Stage]:
        return ExperimentCommand.checks(self)

    def stages(self, system: System) -> list[Stage]:
        return [stage for decoded in self.decodings(system).values() for stage in decoded.values()]

    def decodings(self, system: System) -> dict[str, dict[str, Stage]]:
        decodings = self.experiment.decodings(system)
        if self.fold is None:
            return decodings
        number = str(self.experiment.fold(self.fold).number)
        return {FOLDS: {number: decodings[FOLDS][number]}}


class Score(Decode):
    def stages(self, system: System) -> list[Stage]:
        return list(self.scores(system).values())

    def scores(self, system: System) -> dict[str, Stage]:
        return {name: graph.score(f"{system.name} {name}", decoded) for name, decoded in self.decodings(system).items()}

    def report(self) -> None:
        scores = {system.name: self.scores(system) for system in self.experiment.systems}
        print(
            format_results(read_results(scores, self.cache)),
            describe_data(self.experiment, self.cache),
            sep="\n\n",
            end="\n\n",
        )
        super().report()
