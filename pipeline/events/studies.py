"""Studies over several seeds on the same folds: leaving out each family, and holding systems against each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import stdev
from typing import TYPE_CHECKING, Any

from evaluation.experiment import HEADLINES
from evaluation.papers import PlainTable
from pipeline.errors import SluiceError, unknown
from pipeline.events import graph
from pipeline.events.experiment import TEST, Experiment
from pipeline.events.system import System
from pipeline.events.variants import without
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage

if TYPE_CHECKING:
    from evaluation.significance import Difference

SAMPLES = 2000
OWN_MEASURE = {
    "nuggets": ("type", "type F1"),
    "realis": ("realis", "F1 on gold nuggets"),
    "hoppers": ("coref_average", "average F1 on gold nuggets"),
}
INTERVAL = ("95% from", "to", "p")


@dataclass(frozen=True, eq=False)
class Study:
    """The folds are the experiment's, or with none its test corpus. Only the order of training follows the seeds."""

    experiment: Experiment
    seeds: int

    def __post_init__(self) -> None:
        if self.seeds < 1:
            raise SluiceError(f"--seeds is {self.seeds}. Give 1 or more.")

    @property
    def repeats(self) -> list[Experiment]:
        return [replace(self.experiment, repeat=repeat) for repeat in range(self.seeds)]

    @property
    def scope(self) -> str:
        data = f"{self.experiment.folds} folds pooled" if self.experiment.folds else "test corpus"
        return f"{data}, {self.seeds} seed{'s' if self.seeds > 1 else ''}"


@dataclass(frozen=True, eq=False)
class Ablation(Study):
    only: Sequence[str] = ()  # the families to leave out; none is all

    @cached_property
    def counts(self) -> dict[tuple[str, str, str], list[Stage]]:
        """For each system, decision and family left out, a stage for each seed. The whole system's family is empty."""
        stages = {}
        for system in self.experiment.systems:
            if system.network:
                raise SluiceError(
                    f'"{system.name}" learns all decisions at once. Compare a variant of it by --systems.'
                )
            for family in set(self.only) - set(system.families):
                raise unknown(f"family of {system.name}", family, system.families)
            for name, decision in system.decisions.items():
                wanted = [family for family in decision.families if family in (self.only or decision.families)]
                if wanted and decision.families[1:]:
                    for family in ("", *wanted):
                        variant = without(system, name, family) if family else system
                        stages[system.name, name, family] = [_count(each, variant, name) for each in self.repeats]
        return stages

    def tables(self, cache: Cache) -> list[PlainTable]:
        rows: dict[tuple[str, str, float], list[list[Any]]] = {}
        for (system, decision, family), stages in self.counts.items():
            if family and (cache.path(stages[0]) / "counts.npy").exists():
                found = _difference(
                    cache, stages, self.counts[system, decision, ""], "counts", OWN_MEASURE[decision][0]
                )
                rows.setdefault((system, decision, found.b), []).append([family, found.a, *_interval(found)])
        if not rows:
            raise SluiceError(
                "Nothing can be left out. A decision needs two families, and realis a corpus that has it."
            )
        return [
            (
                f"{system}, {decision}: {OWN_MEASURE[decision][1]} is {whole:.2f} ({self.scope})",
                ["Without", "F1", "Loss", *INTERVAL],
                sorted(families, key=lambda row: -row[2]),
            )
            for (system, decision, whole), families in rows.items()
        ]


class Contest(Study):
    @cached_property
    def counts(self) -> dict[str, list[Stage]]:
        """Each system's score stage for each seed."""
        repeats = [self.experiment, *self.repeats[1:]]
        return {name: [next(iter(each.scores[name].values())) for each in repeats] for name in self.experiment.scores}

    def tables(self, cache: Cache) -> list[PlainTable]:
        first, base = next(iter(self.counts.items()))
        rows, conditions = [], [file.stem for file in cache.path(base[0]).glob("*.npy")]
        for headline in (each for each in HEADLINES.values() if each.is_measured(conditions)):
            measure = (headline.condition, headline.measure)
            for system, stages in self.counts.items():
                found = _difference(cache, base, stages, *measure)
                by_seed = [_difference(cache, [stage], [stage], *measure, samples=1).b for stage in stages]
                gain = _interval(found) if system != first else [None] * 4
                rows.append([f"{headline.title}, {system}", found.b, stdev(by_seed) if by_seed[1:] else None, *gain])
        return [(f"Each system against {first} ({self.scope})", ["F1", "Mean", "SD", "Gain", *INTERVAL], rows)]


def _count(experiment: Experiment, system: System, decision: str) -> Stage:
    folds = [experiment.fold(number) for number in range(1, experiment.folds + 1)]
    if folds:
        inputs = graph.decision_inputs(experiment.corpus, system, decision) | {"folds": folds[0].split}
        inputs["weights"] = {str(fold.number): experiment.trainings(system, fold)[decision] for fold in folds}
    elif experiment.translated:
        raise SluiceError("Families are not ablated through a translation. Give --folds 2 or more.")
    else:
        inputs = graph.decision_inputs(experiment.corpora[-1], system, decision)
        inputs["weights"] = {TEST: experiment.trainings(system)[decision]}
    function = "pipeline.events.trials:count_decision"
    return Stage("count", f"{system.name} {decision}", function, inputs, {"decision": decision})


def _difference(
    cache: Cache, a: list[Stage], b: list[Stage], name: str, measure: str, samples: int = SAMPLES
) -> "Difference":
    """B - A, with each document's counts summed over the seeds."""
    import numpy as np

    from evaluation.significance import paired_bootstrap

    first, second = (np.sum([np.load(cache.path(stage) / f"{name}.npy") for stage in side], axis=0) for side in (a, b))
    return paired_bootstrap(first, second, samples=samples).differences[measure]


def _interval(found: "Difference") -> list[Any]:
    return [found.difference, found.low, found.high, f"{found.p:.3f}"]
