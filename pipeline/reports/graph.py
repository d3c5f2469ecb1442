"""The stages that a report needs beyond the scores."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pipeline.events.experiment import Experiment
from pipeline.runtime.stage import Stage

EXPLAINED = ("nuggets", "realis")  # where they weigh families; a network and a dataless method give no reasons


@cache
def reviews(experiment: Experiment) -> dict[tuple[str, str], Stage]:
    """The review stage of each system and evaluation."""
    return {
        (system, evaluation): _review(score)
        for system, evaluations in experiment.scores.items()
        for evaluation, score in evaluations.items()
    }


def decodings_of(score: Stage) -> Mapping[str, Any]:
    """The decode stage of each fold that was scored."""
    return score.inputs["decoded"]  # type: ignore[return-value]


def _review(score: Stage) -> Stage:
    decoded = decodings_of(score)
    first = next(iter(decoded.values()))
    is_linear = first.kind == "decode" and "network" not in first.inputs["weights"]  # and not projected
    explained = [name for name in EXPLAINED if is_linear and first.settings["families"][name]]
    weights = {name: {fold: stage.inputs["weights"][name] for fold, stage in decoded.items()} for name in explained}
    return Stage(
        "review",
        score.label,
        "pipeline.reports.review:review",
        {"decoded": decoded, "layers": first.inputs["layers"], **weights},
        {"families": {name: first.settings["families"][name] for name in explained}},
        modules=first.modules,
        reads=first.reads,
    )
