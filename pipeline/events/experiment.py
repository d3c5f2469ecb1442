"""An experiment: some systems on the folds of a corpus, and on a test corpus."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pipeline.annotation.layers import language_of
from pipeline.errors import SluiceError
from pipeline.events import graph, model_graph
from pipeline.events.languages import narrowed, needs_translation
from pipeline.events.system import System
from pipeline.runtime.stage import Stage
from pipeline.translation.options import Translation
from pipeline.translation.stages import Translated

FOLDS, TEST = "folds", "test"


@dataclass(frozen=True, eq=False)
class Experiment:
    corpus: Stage
    test_corpus: Stage | None
    systems: Sequence[System]
    folds: int = 5
    seed: int = 0
    repeat: int = 0  # added to the seed of training, so that repeats keep the folds
    extra_corpus: Stage | None = None  # for the systems that are marked `extra`
    tac_types: Sequence[str] = ()  # the types to score where the corpus has TAC's; none is all
    translation: Translation = field(default_factory=Translation)  # of a test corpus that a system cannot read
    started: float = field(default_factory=time.time)  # a stage that ended earlier came from the cache

    def __post_init__(self) -> None:
        if self.folds < 2 and not (self.folds == 0 and self.test_corpus):
            raise SluiceError(f"--folds is {self.folds}. Give 2 or more, or 0 with a --test-corpus.")
        for system in self.systems:
            self.translates(system)  # which refuses a system that no translation helps

    def translates(self, system: System) -> bool:
        return needs_translation(system, language_of(self.corpus), language_of(self.corpora[-1]), self.translation)

    @cached_property
    def translated(self) -> Translated | None:
        """The test corpus in English, if any system needs that."""
        return Translated(self.corpora[-1], self.translation) if any(map(self.translates, self.systems)) else None

    @property
    def corpora(self) -> list[Stage]:
        return [self.corpus, self.test_corpus] if self.test_corpus else [self.corpus]

    @property
    def merged(self) -> Stage | None:
        return self.extra_corpus and graph.merged(self.corpus, self.extra_corpus, self.test_corpus)

    @cached_property
    def checks(self) -> list[Stage]:
        """The quick stages that find a user's mistakes, and so come before all the others."""
        split = graph.split(self.corpus, self.folds, self.seed)
        translation = self.translated.checks if self.translated else []
        return [*self.corpora, split, *filter(None, [self.merged]), *translation, *graph.encoders_of(self.systems)]

    def fold(self, number: int) -> graph.Fold:
        if not 1 <= number <= self.folds:
            raise SluiceError(f"There is no fold {number}: they are numbered from 1 to {self.folds}.")
        return graph.Fold(graph.split(self.corpus, self.folds, self.seed), number)

    def training_corpus(self, system: System) -> Stage:
        """The folds always follow from `corpus` alone, so an extra document is in none and is never scored."""
        return self.merged if system.extra and self.merged else self.corpus

    def trainings(self, system: System, fold: graph.Fold | None = None) -> dict[str, Stage]:
        return graph.train(self.training_corpus(system), system, self.seed + self.repeat, fold)

    def decodings(self, system: System) -> dict[str, dict[str, Stage]]:
        """The decode stages of each evaluation: one for each of the folds, and one for the test corpus."""
        found = {}
        if folds := [self.fold(number) for number in range(1, self.folds + 1)]:
            found[FOLDS] = {
                str(f.number): graph.decode(self.corpus, system, self.trainings(system, f), f) for f in folds
            }
        if self.translated and self.translates(system):
            decoded = graph.decode(self.translated.labelled, system, self.trainings(system))
            found[TEST] = {TEST: self.translated.decoded(decoded)}
        elif self.test_corpus:
            tested = narrowed(system, language_of(self.test_corpus))
            found[TEST] = {TEST: graph.decode(self.test_corpus, tested, self.trainings(system))}
        return found

    def evaluations_on(self, **data: str) -> set[str]:
        """Those of `folds` and `test` whose corpus is the named part of an LDC release, and nothing besides."""
        corpora = {FOLDS: self.corpus, TEST: self.test_corpus}
        layouts = {name: corpus.settings.get("layout", "") for name, corpus in corpora.items() if corpus}
        return {
            name
            for name, layout in layouts.items()
            if name in data and all(part.startswith(data[name]) for part in layout.split("; "))
        }

    @cached_property
    def scores(self) -> dict[str, dict[str, Stage]]:
        """The score stage of each system and evaluation."""
        return {
            system.name: {
                name: graph.score(f"{system.name} {name}", decoded, self.tac_types)
                for name, decoded in self.decodings(system).items()
            }
            for system in self.systems
        }

    @cached_property
    def models(self) -> dict[str, Stage]:
        return {
            system.name: model_graph.model(self.training_corpus(system), system, self.seed + self.repeat)
            for system in self.systems
        }

    @property
    def score_stages(self) -> list[Stage]:
        return [stage for evaluations in self.scores.values() for stage in evaluations.values()]
