"""An experiment on slots as a suite of the nightly."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from evaluation.validation import HEADLINES, headlines
from pipeline.regression.suite import Limits, Mentions, Suite, texts_of
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage
from pipeline.slots.experiment import SlotExperiment

SCORES = HEADLINES


@dataclass(frozen=True)
class SlotRun:
    stage: Stage
    gold_name: str
    corpus: Stage

    def scores(self, cache: Cache) -> dict[str, float]:
        return headlines(json.loads((cache.path(self.stage) / "scores.json").read_bytes()))

    def gold(self, cache: Cache) -> Mentions:
        return _described(cache.path(self.corpus), lambda _, correct: bool(correct))

    def mentions(self, cache: Cache) -> dict[str, Mentions]:
        from pipeline.slots.verdicts import read_verdicts

        verdicts = read_verdicts(cache.path(self.stage))
        return {"kept claims": _described(cache.path(self.corpus), lambda name, _: verdicts[name].keep)}

    def texts(self, cache: Cache) -> Mapping[str, str]:
        return texts_of(cache.path(self.corpus))


def slot_suite(experiment: SlotExperiment, limits: Limits, corpus: str) -> Suite:
    runs = {" ".join(key): SlotRun(s, key[1], experiment.corpus_of(key[1])) for key, s in experiment.scores.items()}
    systems = ", ".join(system.name for system in experiment.systems)
    trials = f"{experiment.folds} folds{' and a test corpus' if experiment.test_corpus else ''}"
    return Suite(runs, experiment.checks, limits, f"{systems} on the slots of {corpus}, {trials}")


def _described(corpus: Path, is_wanted: Callable[[str, bool | None], bool]) -> Mentions:
    """By passage, as in "52-58 per:spouse <17", which are the filler's offsets and where the subject begins."""
    from pipeline.slots.claims import read_claims

    found: Mentions = {}
    for each in read_claims(corpus):
        if is_wanted(each.id, each.correct):
            line = f"{each.filler_begin}-{each.filler_end} {each.slot} <{each.subject_begin}"
            found.setdefault(each.doc_id, []).append(line)
    return {passage: sorted(lines) for passage, lines in sorted(found.items())}
