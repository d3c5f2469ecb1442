"""An experiment on slots: some systems, cross-validated on a corpus and perhaps tested on another."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from evaluation.validation import FOLDS, TEST, UNSEEN
from pipeline.errors import SluiceError
from pipeline.runtime.stage import Stage
from pipeline.slots import graph, model_graph
from pipeline.slots.system import SlotSystem


@dataclass(frozen=True)
class SlotExperiment:
    corpus: Stage
    test_corpus: Stage | None
    systems: Sequence[SlotSystem]
    folds: int
    seed: int = 0
    unseen: int = 0  # how many slots a neural system is trained without at a time
    started: float = field(default_factory=time.time)

    def __post_init__(self) -> None:
        if self.folds < 0 or self.folds == 1:
            raise SluiceError(f"--folds is {self.folds}. Give 2 or more, or 0 with a --test-corpus.")
        if not self.folds and not self.test_corpus:
            raise SluiceError("--folds 0 leaves nothing to score. Add a --test-corpus.")
        if self.unseen < 0:
            raise SluiceError(f"--unseen is {self.unseen}. Give the number of slots to leave out at a time.")
        if self.unseen and not (self.test_corpus and any(system.network for system in self.systems)):
            raise SluiceError("--unseen needs a --test-corpus, and neural among the --systems.")

    @property
    def checks(self) -> list[Stage]:
        tested = [graph.held_out(self.corpus, self.test_corpus)] if self.test_corpus else []
        return [self.corpus, graph.enough_documents(self.corpus, self.folds), *tested, *graph.encoders_of(self.systems)]

    @cached_property
    def models(self) -> dict[str, Stage]:
        return {system.name: model_graph.model(self.corpus, system, self.seed) for system in self.systems}

    @cached_property
    def scores(self) -> dict[tuple[str, str], Stage]:
        """By system and evaluation."""
        return {
            (system.name, name): graph.score(f"{system.name} {name}", self.corpus_of(name), judged, system)
            for system in self.systems
            for name, judged in self._judged(system)
        }

    def corpus_of(self, evaluation: str) -> Stage:
        return self.test_corpus if self.test_corpus and evaluation != FOLDS else self.corpus

    def _judged(self, system: SlotSystem) -> Iterator[tuple[str, list[Stage]]]:
        corpus, test, seed = self.corpus, self.test_corpus, self.seed
        if self.folds:
            yield FOLDS, [graph.judge_fold(corpus, system, seed, at + 1, self.folds) for at in range(self.folds)]
        if test:
            yield TEST, [graph.judge(test, system, graph.train(corpus, system, seed))]
        if test and self.unseen and system.network:
            yield UNSEEN, [graph.judge_unseen(corpus, test, system, seed, self.unseen)]
