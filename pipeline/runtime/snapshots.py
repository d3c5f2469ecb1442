"""The recipes of some stages at one time, as plain data, and what differs between two such times."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from evaluation.report import listed
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Stage, in_order

ABSENT = "nothing"


@dataclass(frozen=True)
class Recipe:
    """One stage of a snapshot. Only the first four fields are needed of the earlier side of a comparison."""

    settings: dict[str, Any] = field(default_factory=dict)
    data: dict[str, str] = field(default_factory=dict)
    resources: dict[str, str] = field(default_factory=dict)
    inputs: list[str] = field(default_factory=list)  # the names of the function's arguments
    modules: list[str] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)  # the names of other stages
    location: str = ""  # within the cache


@dataclass(frozen=True)
class Snapshot:
    python: str
    code: dict[str, str]
    libraries: dict[str, str]
    stages: dict[str, Recipe]  # each after those that it needs

    @classmethod
    def of(cls, stages: Mapping[str, Stage]) -> Snapshot:
        """`stages` is what `named_stages` gives."""
        names = {stage.digest: name for name, stage in stages.items()}
        code = {name: value for stage in stages.values() for name, value in stage.recipe["code"].items()}
        code.pop("function", None)
        libraries = {name: value for stage in stages.values() for name, value in stage.recipe["libraries"].items()}
        recipes = {name: _recipe(stage, names) for name, stage in stages.items()}
        python = f"{sys.version_info.major}.{sys.version_info.minor}"
        return cls(python, dict(sorted(code.items())), dict(sorted(libraries.items())), recipes)

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> Snapshot:
        stages = {name: Recipe(**recipe) for name, recipe in value["stages"].items()}
        return cls(value["python"], dict(value["code"]), dict(value["libraries"]), stages)

    def changes_since(self, earlier: Snapshot) -> dict[str, list[str]]:
        """The reasons of each stage whose own recipe differs. One that merely reads a changed stage has none."""
        return {name: reasons for name in self.stages if (reasons := list(self._reasons(name, earlier)))}

    def upstream_of(self, name: str) -> list[str]:
        """The stage and all that it needs, in order."""
        wanted = {name}
        for other, recipe in reversed(self.stages.items()):
            if other in wanted:
                wanted.update(recipe.needs)
        return [other for other in self.stages if other in wanted]

    def _reasons(self, name: str, earlier: Snapshot) -> Iterator[str]:
        now, then = self.stages[name], earlier.stages.get(name)
        if then is None:
            yield "stages: some are new"
            return
        if self.python != earlier.python:  # another Python has other syntax trees, so code cannot be compared
            yield f"libraries: python {earlier.python} -> {self.python}"
        else:
            yield from (f"code: {module}" for module in now.modules if self.code[module] != earlier.code.get(module))
        yield from (f"data: {key} of {name}" for key in now.data | then.data if now.data.get(key) != then.data.get(key))
        yield from _differences("settings", then.settings, now.settings)
        yield from (f"settings: input {key} added" for key in now.inputs if key not in then.inputs)
        yield from (f"settings: input {key} removed" for key in then.inputs if key not in now.inputs)
        yield from _differences("resources", then.resources, now.resources)
        for library in now.libraries:
            if (version := earlier.libraries.get(library, ABSENT)) != self.libraries[library]:
                yield f"libraries: {library} {version} -> {self.libraries[library]}"


def named_stages(*targets: Stage | Resource) -> dict[str, Stage]:
    """The targets and the stages that they need, in order. A name that is taken gets a number."""
    stages, seen = {}, Counter[str]()
    for stage in in_order(*targets):
        if isinstance(stage, Stage):
            seen[name := str(stage)] += 1
            stages[name if seen[name] == 1 else f"{name} #{seen[name]}"] = stage
    return stages


def by_reason(changes: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Turn each stage's reasons into each reason's stages."""
    stages: dict[str, list[str]] = {}
    for name, reasons in changes.items():
        for reason in reasons:
            stages.setdefault(reason, []).append(name)
    return stages


def format_reasons(changes: Mapping[str, list[str]]) -> list[str]:
    return [f"{reason}, in {listed(stages, 'stage')}" for reason, stages in by_reason(changes).items()]


def _recipe(stage: Stage, names: Mapping[str, str]) -> Recipe:
    recipe = stage.recipe
    return Recipe(
        settings=dict(sorted(_flattened(json.loads(json.dumps(recipe["settings"]))))),
        data=recipe["data"],
        resources=recipe["resources"],
        inputs=sorted(recipe["inputs"] | recipe["shards"]),
        modules=sorted(set(recipe["code"]) - {"function"}),
        libraries=sorted(recipe["libraries"]),
        needs=[names[node.digest] for node in stage.requirements if isinstance(node, Stage)],
        location=f"{stage.kind}/{stage.digest}",
    )


def _flattened(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flattened(value, prefix if key == "settings" else f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _differences(subject: str, then: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    for key in {**then, **now}:
        old, new = then.get(key, ABSENT), now.get(key, ABSENT)
        if old == new:
            continue
        members = []
        if isinstance(old, list) and isinstance(new, list):
            members = [f"-{item}" for item in old if item not in new] + [f"+{item}" for item in new if item not in old]
        yield f"{subject}: {key} {' '.join(members) or f'{old} -> {new}'}"
