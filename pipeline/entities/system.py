"""An entity system is data: feature families, a tagger's settings, and methods for links and nominals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class EntitySystem:
    name: str
    families: tuple[str, ...]
    method: str  # of linking, NIL clustering and tying nominals to names: "illinois" or "linear"
    tagger: Mapping[str, Any] = field(default_factory=dict)  # the settings of its CRFs,
    network: Mapping[str, Any] = field(default_factory=dict)  # or of the networks that tag in their place
    by_word: bool = False  # even in Chinese

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> EntitySystem:
        return cls(**{**value, "families": tuple(value["families"])})
