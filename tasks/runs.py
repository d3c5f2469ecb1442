"""The experiments of the papers."""

from typing import Any

import luigi

from evaluation.experiment import format_results
from pipeline.events.publishing import publish, read_results
from pipeline.reports.graph import reviews
from pipeline.runtime.stage import Stage
from tasks.command import ExperimentCommand


class RunTAC2015(ExperimentCommand):
    """Cross-validate the systems, score them on any test corpus, and leave a model of each."""

    systems: Any = luigi.Parameter(default="lti1,linear", description="With commas between them")

    def system_names(self) -> str:
        return self.systems

    def targets(self) -> list[Stage]:
        return [*self.experiment.score_stages, *reviews(self.experiment).values(), *self.experiment.models.values()]

    def report(self) -> None:
        gold = self.gold_and_edition()
        folder, changes = publish(self.task_family, self.experiment, self.cache, note=gold)
        results = format_results(read_results(self.experiment.scores, self.cache))
        print(*filter(None, [results, changes, gold, folder]), sep="\n\n")
