"""What a nightly holds against its baseline: runs, each with named scores, sets of mentions and stages."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from pathlib import Path
from typing import Protocol

from pipeline.errors import SluiceError
from pipeline.runtime.cache import Cache
from pipeline.runtime.snapshots import Snapshot, named_stages
from pipeline.runtime.stage import Stage

Mentions = dict[str, list[str]]
"""Each document's mentions, as "BEGIN-END labels". They hold no text, since a baseline is committed."""


class Run(Protocol):
    """One system on one body of gold. Higher scores are better."""

    @property
    def stage(self) -> Stage:
        """The last one."""

    @property
    def gold_name(self) -> str:
        """Shared by the runs of a suite that have the same gold."""

    def scores(self, cache: Cache) -> dict[str, float]: ...

    def gold(self, cache: Cache) -> Mentions: ...

    def mentions(self, cache: Cache) -> dict[str, Mentions]: ...

    def texts(self, cache: Cache) -> Mapping[str, str]: ...


@dataclass(frozen=True)
class Limits:
    tolerance: float = 0.2  # points that a score may fall
    by_score: Mapping[str, float] = field(default_factory=dict)
    slowdown: float = 2.0  # the factor beyond which a stage's time is reported

    @staticmethod
    def keys(scores: Iterable[str]) -> list[str]:
        return ["tolerance", "slowdown", *(f"tolerance.{score}" for score in scores)]

    @classmethod
    def from_options(cls, options: Mapping[str, str]) -> Limits:
        numbers = {key: _number(key, text) for key, text in options.items() if key.partition(".")[0] in cls.keys([])}
        by_score = {key.partition(".")[2]: number for key, number in numbers.items() if "." in key}
        return cls(numbers.get("tolerance", cls.tolerance), by_score, numbers.get("slowdown", cls.slowdown))

    def tolerance_of(self, score: str) -> float:
        return self.by_score.get(score, self.tolerance)


@dataclass(frozen=True)
class Outcome:
    """What a suite gave on one night. An accepted one is its baseline."""

    scores: dict[str, dict[str, float]]  # by run
    outputs: dict[str, str]  # the digest of each stage's bytes
    recipes: Snapshot
    gold: dict[str, Mentions]
    mentions: dict[str, dict[str, Mentions]]  # by run


@dataclass(frozen=True)
class Suite:
    runs: Mapping[str, Run]
    checks: Sequence[Stage]  # the quick stages that find a user's mistakes
    limits: Limits
    description: str

    @cached_property
    def stages(self) -> dict[str, Stage]:
        return named_stages(*self.checks, *(run.stage for run in self.runs.values()))

    @cached_property
    def recipes(self) -> Snapshot:
        return Snapshot.of(self.stages)

    def name_of(self, wanted: Stage) -> str:
        return next(name for name, stage in self.stages.items() if stage.digest == wanted.digest)

    def outcome(self, cache: Cache) -> Outcome:
        return Outcome(
            scores={name: run.scores(cache) for name, run in self.runs.items()},
            outputs={name: cache.output_digest(stage) for name, stage in self.stages.items()},
            recipes=self.recipes,
            gold={name: run.gold(cache) for name, run in {run.gold_name: run for run in self.runs.values()}.items()},
            mentions={name: run.mentions(cache) for name, run in self.runs.items()},
        )


def texts_of(corpus: Path) -> dict[str, str]:
    from pipeline.runtime.parquet import read_table

    table = read_table(corpus / "documents", ["doc_id", "text"])
    return dict(zip(table["doc_id"].to_pylist(), table["text"].to_pylist(), strict=True))


def _number(key: str, text: str) -> float:
    try:
        if 0 <= float(text) < inf:
            return float(text)
    except ValueError:
        pass
    raise SluiceError(f'{key} is "{text}". Give a number that is 0 or more.')
