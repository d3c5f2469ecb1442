"""A system is data: feature families and a learner's settings for each of its three decisions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

DECISIONS = ("nuggets", "realis", "hoppers")
CHOICES = {"step": ("cmu", "passive-aggressive", "perceptron")}  # of the settings that are words


@dataclass(frozen=True)
class Decision:
    families: tuple[str, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class System:
    name: str
    decisions: Mapping[str, Decision]

    @property
    def families(self) -> list[str]:
        return sorted({name for decision in self.decisions.values() for name in decision.families})

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> System:
        decisions = value["decisions"]
        return cls(
            value["name"], {d: Decision(tuple(decisions[d]["families"]), decisions[d]["settings"]) for d in DECISIONS}
        )
