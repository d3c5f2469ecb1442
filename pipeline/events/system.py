"""A system is data: a method, feature families and settings for each of its three decisions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

DECISIONS = ("nuggets", "realis", "hoppers")
CHOICES = {"step": ("cmu", "passive-aggressive", "perceptron")}  # of the settings that are words


def method_module(decision: str, method: str) -> str:
    return f"pipeline.events.{decision}.{method}"


@dataclass(frozen=True)
class Decision:
    method: str  # a module of the decision's package
    families: tuple[str, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class System:
    name: str
    decisions: Mapping[str, Decision]
    extra: bool = False  # whether it also learns from an experiment's extra corpus

    @property
    def families(self) -> list[str]:
        return sorted({name for decision in self.decisions.values() for name in decision.families})

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> System:
        decisions = value["decisions"]
        return cls(
            value["name"],
            {
                d: Decision(decisions[d]["method"], tuple(decisions[d]["families"]), decisions[d]["settings"])
                for d in DECISIONS
            },
        )
