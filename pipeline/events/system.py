"""A system is data: a method, feature families and settings for each of its three decisions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

DECISIONS = ("nuggets", "realis", "hoppers")
METHOD_NEEDS = {"predicate_svm": ("roleset",)}
CHOICES = {
    "step": ("cmu", "passive-aggressive", "perceptron"),
    "device": ("auto", "cpu", "cuda"),
}  # of the settings that are words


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
    network: Mapping[str, Any] = field(default_factory=dict)  # the settings of a neural one, whose method is "joint"

    @property
    def extractor(self) -> str:
        """The class that runs it once it is trained."""
        return (
            "pipeline.events.neural.extractor:JointExtractor" if self.network else "pipeline.events.extractor:Extractor"
        )

    @property
    def families(self) -> list[str]:
        return sorted({name for decision in self.decisions.values() for name in decision.families})

    @property
    def families_by_decision(self) -> dict[str, list[str]]:
        return {name: sorted(decision.families) for name, decision in self.decisions.items()}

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
            network=value.get("network", {}),
        )
