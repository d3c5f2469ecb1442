"""What a run says of its data."""

import json

from pipeline.corpus.provenance import describe_gold
from pipeline.events.experiment import TEST, Experiment
from pipeline.events.extra import SUMMARY, describe_extra
from pipeline.runtime.cache import Cache
from pipeline.translation.summary import describe_projection


def describe_data(experiment: Experiment, cache: Cache) -> str:
    """What each evaluation is scored against and how, and what an extra corpus added."""
    lines = []
    if experiment.folds:
        lines.append(f"Cross-validation: {describe_gold(cache.path(experiment.corpus), whole=False)}.")
    if experiment.test_corpus:
        lines.append(
            f"Test corpus: {describe_gold(cache.path(experiment.test_corpus), whole=not experiment.tac_types)}."
        )
    for system in filter(experiment.translates, experiment.systems):
        if cache.has(decoded := experiment.decodings(system)[TEST][TEST]):
            lines.append(describe_projection(system.name, cache.path(decoded)))
    if experiment.tac_types:
        scored = json.loads((cache.path(experiment.score_stages[-1]) / "pooled.json").read_bytes())["scored_types"]
        lines.append(
            f"Only the {len(scored)} types of 2016 are scored."
            if scored
            else "The types are not TAC's, so all are scored."
        )
    if experiment.merged:
        lines.append(
            f"Extra corpus: {describe_extra(json.loads((cache.path(experiment.merged) / SUMMARY).read_bytes()))}"
        )
    return "\n".join(lines)
