"""An experiment on entities: some systems, cross-validated and tested on a corpus in each of some languages."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast

from pipeline.annotation.layers import language_of
from pipeline.corpora import held_out
from pipeline.encoders import stages as encoders
from pipeline.entities import graph, model_graph
from pipeline.entities.corpora import SAMPLE_KB
from pipeline.entities.graph import Reader, Source
from pipeline.entities.system import EntitySystem
from pipeline.errors import SluiceError
from pipeline.events.experiment import FOLDS, TEST
from pipeline.events.graph import Fold
from pipeline.runtime.stage import Files, Stage


class Track(NamedTuple):
    """One language's data, and the systems as they are made for it."""

    corpus: Stage
    test_corpus: Stage | None
    systems: Sequence[EntitySystem]


class Key(NamedTuple):
    system: str
    language: str
    evaluation: str


@dataclass(frozen=True, eq=False)
class EntityExperiment:
    tracks: Sequence[Track]
    kb: Source | None
    folds: int
    seed: int
    started: float = field(default_factory=time.time)

    def __post_init__(self) -> None:
        if self.folds == 1 or self.folds < 0:
            raise SluiceError(f"--folds is {self.folds}. Give 2 or more, or 0 with a --test-corpus.")
        if not self.folds and not all(track.test_corpus for track in self.tracks):
            raise SluiceError("--folds 0 leaves nothing to score. Give a --test-corpus, or 2 folds or more.")

    @cached_property
    def checks(self) -> list[Stage]:
        """The quick stages that find a user's mistakes."""
        found = []
        for corpus, test, systems in self.tracks:
            found += [encoders.encoder(system.network) for system in systems if system.network]
            found += [graph.split(corpus, self.folds, self.seed), *([held_out(corpus, test)] if test else [])]
        return found

    @cached_property
    def scores(self) -> dict[Key, Stage]:
        found = {}
        for corpus, test, reader in self._readers():
            system, language = reader.system, language_of(corpus)
            folds = [Fold(graph.split(corpus, self.folds, self.seed), number + 1) for number in range(self.folds)]
            for name, scored, parts in ((FOLDS, corpus, folds), (TEST, test, [None])):
                if scored and parts:
                    runs = (graph.find(scored, reader, graph.train(corpus, reader, self.seed, k), k) for k in parts)
                    key = Key(system.name, language, name)
                    found[key] = graph.score(" ".join(key), scored, system, runs)
        return found

    @cached_property
    def models(self) -> dict[tuple[str, str], Stage]:
        """By system and language."""
        return {
            (reader.system.name, language_of(corpus)): model_graph.model(corpus, reader, self.seed)
            for corpus, _, reader in self._readers()
        }

    def _readers(self) -> Iterator[tuple[Stage, Stage | None, Reader]]:
        for corpus, test, systems in self.tracks:
            yield from ((corpus, test, Reader.trained_on(corpus, system, self.kb)) for system in systems)


def scored_corpus(score: Stage) -> Stage:
    return cast(Stage, score.inputs["corpus"])


def sample_kb() -> Stage:
    sources = Files(SAMPLE_KB, sorted(SAMPLE_KB.glob("[!.]*")))
    return Stage("kb", "sample", "pipeline.entities.kb.building:build_stage", {"sources": sources})
