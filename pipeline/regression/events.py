"""An experiment on events as a suite of the nightly."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from evaluation.experiment import HEADLINES, summarise
from pipeline.corpora import held_out
from pipeline.corpus.document import Mention
from pipeline.events.experiment import TEST, Experiment
from pipeline.regression.suite import Limits, Mentions, Suite, texts_of
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage

SCORES = tuple(HEADLINES)


@dataclass(frozen=True)
class EventRun:
    stage: Stage
    gold_name: str
    corpus: Stage

    @property
    def decoded(self) -> list[Stage]:
        return [node for node in self.stage.requirements if isinstance(node, Stage) and node.kind == "decode"]

    def scores(self, cache: Cache) -> dict[str, float]:
        means = summarise(json.loads((cache.path(self.stage) / "scores.json").read_bytes()))["mean"]
        return {name: mean for name, mean in means.items() if mean is not None}

    def gold(self, cache: Cache) -> Mentions:
        return self._described(cache, "gold", ("type", "realis", "link"))

    def mentions(self, cache: Cache) -> dict[str, Mentions]:
        """On gold nuggets only the wrong decisions are kept, which tell the rest."""

        def wrong(table: str, label: str) -> Mentions:
            gold, found = (self._described(cache, name, [label]) for name in ("gold", table))
            right = {(doc_id, each) for doc_id in gold for each in gold[doc_id]}
            errors = {doc_id: [each for each in found[doc_id] if (doc_id, each) not in right] for doc_id in found}
            return {doc_id: each for doc_id, each in errors.items() if each}

        return {
            "nuggets": self._described(cache, "end_to_end", ("type", "realis", "link")),
            "wrong realis on gold": wrong("realis_on_gold", "realis"),
            "wrong links on gold": wrong("hoppers_on_gold", "link"),
        }

    def texts(self, cache: Cache) -> Mapping[str, str]:
        return texts_of(cache.path(self.corpus))

    def _described(self, cache: Cache, table: str, labels: Sequence[str]) -> Mentions:
        from pipeline.events.assessment import read_decoded

        folds = (read_decoded(cache.path(stage), table) for stage in self.decoded)
        documents = {doc_id: mentions for fold in folds for doc_id, mentions in fold.items()}
        return {doc_id: list(_describe(mentions, labels)) for doc_id, mentions in sorted(documents.items()) if mentions}


def event_suite(experiment: Experiment, limits: Limits, corpus: str) -> Suite:
    test = experiment.test_corpus
    runs = {
        f"{system} {name}": EventRun(stage, name, test if test and name == TEST else experiment.corpus)
        for system, evaluations in experiment.scores.items()
        for name, stage in evaluations.items()
    }
    checks = [*experiment.checks, *([held_out(experiment.corpus, test)] if test else [])]
    systems = ", ".join(system.name for system in experiment.systems)
    description = f"{systems} on {corpus}, {experiment.folds} folds{' and a test corpus' if test else ''}"
    return Suite(runs, checks, limits, description)


def _describe(mentions: Sequence[Mention], labels: Sequence[str]) -> Iterator[str]:
    """As in "52-58 Conflict_Attack Actual <17", where 17 is the offset of the hopper's previous member."""
    latest: dict[str | None, str] = {}
    for mention in sorted(mentions, key=lambda mention: (mention.spans, mention.type, mention.realis or "")):
        values = {"type": mention.type, "realis": mention.realis, "link": mention.hopper and latest.get(mention.hopper)}
        latest[mention.hopper] = f"<{mention.spans[0][0]}"
        spans = ",".join(f"{begin}-{end}" for begin, end in mention.spans)
        yield " ".join(filter(None, [spans, *map(values.get, labels)]))
