"""Which feature families earn their place."""

from functools import cached_property
from typing import Any

import luigi

from evaluation.tables import format_table
from pipeline.events.publishing import publish_tables
from pipeline.events.studies import Ablation
from pipeline.events.systems import DEFAULT
from pipeline.runtime.stage import Stage
from tasks.command import ExperimentCommand, NumberParameter, names_in


class Ablate(ExperimentCommand):
    """Leave out each family of each decision in turn, and rank them by the loss."""

    system: Any = luigi.Parameter(default=DEFAULT)
    family: Any = luigi.Parameter(default="", description="Leave out only these, with commas between them")
    seeds: Any = NumberParameter(default=1, description="How many times to train each variant, on the same folds")

    def system_names(self) -> str:
        return self.system

    @cached_property
    def ablation(self) -> Ablation:
        return Ablation(self.experiment, self.seeds, names_in(self.family))

    def targets(self) -> list[Stage]:
        return [stage for stages in self.ablation.counts.values() for stage in stages]

    def report(self) -> None:
        tables = self.ablation.tables(self.cache)
        folder = publish_tables(self.task_family, tables, self.targets(), self.cache, started=self.experiment.started)
        print(*(format_table(*table) for table in tables), folder, sep="\n\n")
