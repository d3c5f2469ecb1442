"""A stage: a function, its inputs and its settings, identified by a digest of all that decides its output."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from pipeline.runtime.digests import code_of, digest, file_digest
from pipeline.runtime.resources import Resource


@dataclass(frozen=True, eq=False)
class Files:
    """A user's file or folder as an input. Its identity is the content of `members`, wherever they lie."""

    path: Path
    members: Sequence[Path]

    @cached_property
    def digest(self) -> str:
        folder = self.path if self.path.is_dir() else self.path.parent
        names = (path.relative_to(folder) if path.is_relative_to(folder) else Path(path.name) for path in self.members)
        return digest(sorted(zip(map(Path.as_posix, names), map(file_digest, self.members), strict=True)))


@dataclass(frozen=True)
class Shards:
    """A table that a stage wrote as one Parquet file a shard, as the input of a stage that maps over them."""

    stage: Stage
    table: str = ""  # the folder within the output, where that holds several tables

    @property
    def digest(self) -> str:
        return f"{self.stage.digest}/{self.table}"


@dataclass(frozen=True, eq=False, repr=False)
class Stage:
    """One step of the pipeline, whose output is a folder.

    `function` is "module:name", imported only when the stage runs. It is called with the settings, and with a path
    for each input (a mapping of inputs becomes a mapping of paths). If some input is `Shards`, it is called once for
    each shard and returns that shard's Arrow table. Otherwise it is called once, with the folder to fill coming first.
    """

    kind: str
    label: str  # tells stages of a kind apart for people, and is no part of the identity
    function: str
    inputs: Mapping[str, Input | Mapping[str, Input]] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    modules: tuple[str, ...] = ()  # further code, which the function finds by name
    reads: Mapping[str, Path] = field(default_factory=dict)  # files which that code opens itself, by name
    parallel_from: int | None = None  # how many missing shards repay starting worker processes; None is never
    preload: tuple[str, ...] = ()  # libraries that the function imports late, and that are safe to fork
    resumable: bool = False  # also called with `checkpoints`, a folder that outlives a kill
    derived_resource: bool = False  # made from resources alone, so it is kept with them for all runs

    def __repr__(self) -> str:
        return f"{self.kind} {self.label}".strip()

    @property
    def module(self) -> str:
        return self.function.partition(":")[0]

    def named_inputs(self) -> Iterator[tuple[str, Input]]:
        for name, value in self.inputs.items():
            if isinstance(value, Mapping):
                yield from ((f"{name}.{key}", member) for key, member in value.items())
            else:
                yield name, value

    @cached_property
    def requirements(self) -> list[Stage | Resource]:
        """What must exist before this stage can run."""
        inputs = (value.stage if isinstance(value, Shards) else value for _, value in self.named_inputs())
        return list({value.digest: value for value in inputs if not isinstance(value, Files)}.values())

    @cached_property
    def recipe(self) -> dict[str, Any]:
        """All that decides the output, under the names by which a change is reported."""
        code = code_of(self.module, *self.modules)

        def digests(*kinds: type) -> dict[str, str]:
            return {name: value.digest for name, value in self.named_inputs() if type(value) in kinds}

        return {
            "code": {**code.modules, "function": self.function},
            "libraries": code.libraries,
            "settings": dict(self.settings),
            "resources": digests(Resource),
            "data": digests(Files) | {name: file_digest(path) for name, path in self.reads.items()},
            "inputs": digests(Stage),
            "shards": digests(Shards),
        }

    @cached_property
    def digest(self) -> str:
        return digest(self.recipe)


Input: TypeAlias = Stage | Shards | Files | Resource


def in_order(*targets: Stage | Resource) -> list[Stage | Resource]:
    """The targets and all that they need, each once and after its requirements."""
    ordered: dict[str, Stage | Resource] = {}

    def visit(node: Stage | Resource) -> None:
        if node.digest not in ordered:
            for requirement in node.requirements if isinstance(node, Stage) else ():
                visit(requirement)
            ordered[node.digest] = node

    for target in targets:
        visit(target)
    return list(ordered.values())
