"""A slot system is data: feature families, a method and its settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

SEEN, UNSEEN, ENCODER = "seen", "unseen", "encoder"  # the folders of a model: two classifiers and the network


@dataclass(frozen=True)
class SlotSystem:
    name: str
    families: tuple[str, ...]
    method: str  # a module of `pipeline.slots.methods`
    settings: Mapping[str, Any] = field(default_factory=dict)
    network: Mapping[str, Any] = field(default_factory=dict)  # how a neural one reads

    @property
    def only_conservative(self) -> bool:
        """Whether it learns only from claims whose arguments each have one exact match."""
        return self.settings.get("only_conservative", False)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> SlotSystem:
        return cls(**{**value, "families": tuple(value["families"])})


def method_module(method: str) -> str:
    return f"pipeline.slots.methods.{method}"
