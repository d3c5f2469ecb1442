"""A system is data: a method, feature families and settings for each of its three decisions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

DECISIONS = ("nuggets", "realis", "hoppers")
METHOD_NEEDS = {
    "predicate_svm": ("roleset",),
    "msep": ("lemma", "relation", "roleset", "arguments", "argument_roles", "entity"),
    "mood": ("lemma", "relation"),
    "default": (
        *("word", "lemma", "relation", "roleset", "frame", "vector", "concept_vector"),
        *("supersense", "synsets", "derived_forms", "hypernyms"),
    ),
}
DATALESS = {
    "msep": "pipeline.events.dataless",
    "mood": "pipeline.events.dataless",
    "default": "pipeline.events.default",
}
"""The methods that are fitted on an ontology's examples, and the package of each, with a module for each decision."""
DEFAULT_ONTOLOGY = "rich-ere"
SPACES = {"esa": "concept_vector", "brown": "cluster", "word2vec": "vector", "dependency": "dependency_vector"}
"""The token column of each semantic space."""
CHOICES = {
    "step": ("cmu", "passive-aggressive", "perceptron"),
    "device": ("auto", "cpu", "cuda"),
    "space": tuple(SPACES),
    "vector": ("basic", "augmented"),
}  # of the settings that are words


def method_module(decision: str, method: str) -> str:
    return f"{DATALESS[method]}.{decision}" if method in DATALESS else f"pipeline.events.{decision}.{method}"


@dataclass(frozen=True)
class Decision:
    method: str  # a module of the decision's package
    families: tuple[str, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_dataless(self) -> bool:
        return self.method in DATALESS

    @property
    def needs(self) -> tuple[str, ...]:
        """The token columns that its method reads, besides those of the families."""
        space = (SPACES[self.settings["space"]],) if "space" in self.settings else ()
        return (*METHOD_NEEDS.get(self.method, ()), *space)


@dataclass(frozen=True)
class System:
    name: str
    decisions: Mapping[str, Decision]
    extra: bool = False  # whether it also learns from an experiment's extra corpus
    network: Mapping[str, Any] = field(default_factory=dict)  # the settings of a neural one
    ontology: str | Path = DEFAULT_ONTOLOGY  # the name or file that its dataless decisions are fitted on

    @property
    def is_dataless(self) -> bool:
        """Whether it needs no corpus at all."""
        return all(decision.is_dataless for decision in self.decisions.values())

    @property
    def extractor(self) -> str:
        """The class that runs it once it is trained."""
        if self.is_joint:
            return "pipeline.events.neural.extractor:JointExtractor"
        return (
            "pipeline.events.default.encoded:EncodedExtractor"
            if self.network
            else "pipeline.events.extractor:Extractor"
        )

    @property
    def is_joint(self) -> bool:
        """Whether it trains a network. A dataless system only reads with its encoder."""
        return self.decisions["nuggets"].method == "joint"

    @property
    def families(self) -> list[str]:
        return sorted({name for decision in self.decisions.values() for name in decision.families})

    @property
    def families_by_decision(self) -> dict[str, list[str]]:
        return {name: sorted(decision.families) for name, decision in self.decisions.items()}

    def to_json(self) -> dict[str, Any]:
        """Without the ontology, whose path says nothing once the system is fitted."""
        return {key: value for key, value in asdict(self).items() if key != "ontology"}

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
