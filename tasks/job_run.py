"""What the experiments on entities and on slots have in common."""

from typing import Any

import luigi

from pipeline.errors import SluiceError
from pipeline.events.jobs import check_seed
from pipeline.runtime.stage import Stage
from tasks.command import Command, NumberParameter, names_in, optional


class JobRun(Command):
    """Its `experiment` has the stages `checks`, `scores` and `models`."""

    systems: Any
    encoder: Any = optional("For the neural system: a Hugging Face name, or a folder")
    encoding: Any = luigi.Parameter(default="utf-8", description="Of the source texts")
    folds: Any = NumberParameter(default=5, description="0 skips cross-validation")
    seed: Any = NumberParameter(default=0, description="For the folds and the order of training")

    @property
    def experiment(self) -> Any:
        raise NotImplementedError

    def chosen_systems(self) -> dict[str, str | None]:
        """Each one's name, with any encoder that was named for it."""
        check_seed(self.seed)
        names = names_in(self.systems.lower()) or [""]
        if self.encoder and "neural" not in names:
            raise SluiceError("--encoder is for the neural system. Add it to --systems.")
        return {name: self.encoder if name == "neural" else None for name in names}

    def checks(self) -> list[Stage]:
        return self.experiment.checks

    def targets(self) -> list[Stage]:
        return [*self.experiment.scores.values(), *self.experiment.models.values()]
