"""A stage: a function, its inputs and its settings, identified by a digest of all that decides its output."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from pipeline.runtime.code import code_of
from pipeline.runtime.digests import digest, file_digest, file_digests
from pipeline.runtime.resources import Resource

IN_PROCESS = 0
"""As `parallel_from`: the stage has threads or a GPU of its own, so it never runs in local workers."""


@dataclass(frozen=True, eq=False)
class Files:
    """A user's file or folder as an input. Its identity is the content of `members`, wherever they lie."""

    path: Path
    members: Sequence[Path]
    lenient: bool = False  # the stage itself reports a member that cannot be read

    @cached_property
    def digest(self) -> str:
        folder = self.path if self.path.is_dir() else self.path.parent
        return digest(sorted(file_digests(folder, self.members, lenient=self.lenient)))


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

    @property
    def is_sharded(self) -> bool:
        return any(isinstance(value, Shards) for _, value in self.named_inputs())

    @property
    def origin(self) -> Stage:
        """The stage that made the shards which this one maps over, or else itself."""
        return next((value.stage.origin for _, value in self.named_inputs() if isinstance(value, Shards)), self)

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


def in_order(*targets: Stage | Resource, ends: Callable[[Stage], bool] = lambda _: False) -> list[Stage | Resource]:
    """The targets and all that they need, each once and after its requirements, short of those of the `ends`."""
    ordered: dict[str, Stage | Resource] = {}

    def visit(node: Stage | Resource) -> None:
        if node.digest not in ordered:
            for requirement in node.requirements if isinstance(node, Stage) and not ends(node) else ():
                visit(requirement)
            ordered[node.digest] = node

    for target in targets:
        visit(target)
    return list(ordered.values())


def in_batches(ordered: Sequence[Stage | Resource]) -> Iterator[Sequence[Stage | Resource]]:
    """The nodes, still after their requirements: each alone, or as a chain that one shard can go through by itself."""
    chain: list[Stage] = []
    for node in ordered:
        if isinstance(node, Resource):
            yield [node]
            continue
        held = {stage.digest for stage in chain}
        needs_all_of_it = any(isinstance(value, Stage) and value.digest in held for _, value in node.named_inputs())
        if chain and (needs_all_of_it or (node.is_sharded and _track(node) != _track(chain[0]))):
            yield chain
            chain = []
        if node.is_sharded:
            chain.append(node)
        else:
            yield [node]
    if chain:
        yield chain


def _track(stage: Stage) -> tuple[str, bool]:
    return stage.origin.digest, stage.parallel_from == IN_PROCESS
