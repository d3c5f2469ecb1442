"""The cache: where each stage's output lies, and how a missing one is built."""

import json
import logging
import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pipeline.runtime.chain import Chain, Link, Table
from pipeline.runtime.digests import digest
from pipeline.runtime.executor import Executor
from pipeline.runtime.files import PARTIAL, atomic, remove
from pipeline.runtime.ledger import PLAN_ONLY, Entry, Ledger
from pipeline.runtime.mapping import ShardMap
from pipeline.runtime.progress import Listener, Progress
from pipeline.runtime.records import RECORD, contents, is_intact, read_record, write_record
from pipeline.runtime.resources import Resource, resource_folder
from pipeline.runtime.snapshots import Snapshot, by_reason, named_stages
from pipeline.runtime.stage import Files, Input, Shards, Stage, in_batches, in_order

SHARD_STORE = "shards"

logger = logging.getLogger(__name__)


class Cache:
    """A folder with each stage's output at `<kind>/<digest>`."""

    def __init__(
        self,
        folder: Path,
        *,
        workers: int = 1,
        cluster: str | None = None,
        progress: bool = False,
        listener: Listener | None = None,
    ) -> None:
        self.folder, self.cluster = folder.absolute(), cluster
        self.executor = Executor(workers)
        if cluster:
            from pipeline.runtime.cluster import Cluster

            self.executor = Cluster(cluster, self.folder, self.path)
        self.progress = Progress(shown=progress, listener=listener)
        self._leases: list[object] = []
        self._checked: set[str] = set()

    def path(self, node: Input) -> Path:
        if isinstance(node, Files | Resource):
            return node.path
        if isinstance(node, Shards):
            return self.path(node.stage) / node.table
        return (resource_folder() if node.derived_resource else self.folder) / node.kind / node.digest

    def __getstate__(self) -> dict[str, Any]:
        """The leases stay with the process that took them."""
        return vars(self) | {"_leases": []}

    def has(self, node: Stage | Resource) -> bool:
        return node.exists() if isinstance(node, Resource) else (self.path(node) / RECORD).exists()

    def record(self, stage: Stage) -> dict[str, Any]:
        """A built stage's name, recipe, duration and time of finishing."""
        return read_record(self.path(stage))

    def output_digest(self, stage: Stage) -> str:
        """Of the bytes that a built stage holds now."""
        return digest(sorted(contents(self.path(stage)).items()))

    def claim(self, *targets: Stage | Resource, task: str | None = None) -> None:
        """Record what a command needs, before it looks for any of it. Pruning spares that while this object lives."""
        snapshot = Snapshot.of(stages := named_stages(*targets))
        if os.environ.get(PLAN_ONLY):
            print(json.dumps(asdict(snapshot)))
            sys.exit()
        ledger, entry = Ledger(self.folder), Entry.of_this_process(task, snapshot)
        if not self._leases and (previous := ledger.previous(entry)):  # a command's later claims are no new run
            changes = snapshot.changes_since(previous.snapshot)
            if reasons := list(by_reason({name: changes[name] for name in changes if not self.has(stages[name])})):
                self.progress.say(f"changed since the last run: {'; '.join(reasons[:3])}{'; ...' * bool(reasons[3:])}")
        self._leases.append(ledger.enter(entry))

    def missing(self, *targets: Stage | Resource) -> list[Stage | Resource]:
        """What there is to build, in order. An output that is not as it was made is removed, and so is missing."""

        def is_there(node: Stage | Resource) -> bool:
            if isinstance(node, Stage) and node.digest not in self._checked and self.has(node):
                self._checked.add(node.digest)
                if not is_intact(self.path(node)):
                    logger.warning("%s is damaged, so the stage %s runs again.", self.path(node), node)
                    remove(self.path(node))
            return self.has(node)

        needed = in_order(*targets, ends=lambda stage: stage.derived_resource and is_there(stage))
        return [node for node in needed if not is_there(node)]

    def build_all(self, *targets: Stage | Resource, keep_going: bool = False) -> None:
        """Build what is missing, in a straight line. With `keep_going`, a shard that fails stops no other."""
        self.claim(*targets)
        missing = self.missing(*targets)
        with closing(self.executor):
            self.executor.admit([node for node in missing if isinstance(node, Stage)])
            for first, *others in in_batches(missing):
                if isinstance(first, Stage) and first.is_sharded:
                    self._map([first, *others], keep_going=keep_going)
                else:
                    with self.progress.bar(str(first)):
                        self.build(first)

    def build(self, node: Stage | Resource, *, force: bool = False) -> None:
        """Build one stage whose requirements exist. `force` trusts no stored shard and replaces the output."""
        started = time.time()
        if isinstance(node, Resource):
            self.progress.say(f"fetch {node}: {node.megabytes} MB, once, into {resource_folder()}")
            node.fetch()
        elif node.is_sharded:
            return self._map([node], force=force)
        else:
            checkpoints = self.folder / "checkpoints" / f".{node.digest[:16]}{PARTIAL}"  # pruned like any leftover
            arguments = self._arguments(node) | ({"checkpoints": checkpoints} if node.resumable else {})
            self.executor.call(partial(_fill, self.path(node), node.function, arguments, _facts(node), force), node)
            if node.resumable:
                remove(checkpoints)
        return self._finished(node, time.time() - started)

    @contextmanager
    def scratch(self) -> Iterator["Cache"]:
        """An empty cache for a while. If a kill leaves it behind, it is pruned like any unfinished output."""
        folder = self.folder / "scratch" / f".{os.urandom(8).hex()}{PARTIAL}"
        try:
            yield Cache(folder, workers=self.executor.workers, cluster=self.cluster, progress=self.progress.shown)
        finally:
            remove(folder)

    def _map(self, stages: Sequence[Any], *, force: bool = False, keep_going: bool = False) -> None:
        """Each shard goes through all these stages as one job."""
        chain = Chain(self.folder / SHARD_STORE, [self._link(stage) for stage in stages], force)
        with ExitStack() as outputs:
            folders = [outputs.enter_context(_output(self.path(stage), force)) for stage in stages]
            (shards := ShardMap(stages, chain, folders)).run(self.executor, self.progress, keep_going=keep_going)
            times = shards.seconds()
            for stage, folder, seconds, files in zip(stages, folders, times, shards.files, strict=True):
                write_record(folder, _facts(stage), seconds, files)
        for stage, seconds in zip(stages, times, strict=True):
            self._finished(stage, seconds)

    def _link(self, stage: Stage) -> Link:
        tables = {name: self.path(value) for name, value in stage.named_inputs() if isinstance(value, Shards)}
        recipe = digest({**stage.recipe, "shards": None})
        return Link(stage.function, self._arguments(stage), tables, recipe, self.path(stage))

    def _arguments(self, stage: Stage) -> dict[str, Any]:
        def resolve(value: Input | Mapping[str, Input]) -> object:
            if isinstance(value, Mapping):
                return {name: resolve(member) for name, member in value.items()}
            return Table(self.path(value)) if isinstance(value, Shards) else self.path(value)

        return {**stage.settings, **{name: resolve(value) for name, value in stage.inputs.items()}}

    def _finished(self, node: Stage | Resource, seconds: float) -> None:
        self._checked.add(node.digest)
        self.progress.say(f"{seconds:6.1f} s  {node}")


def _facts(stage: Stage) -> dict[str, Any]:
    return {"stage": str(stage), "recipe": stage.recipe}


def _fill(path: Path, function: str, arguments: Mapping[str, Any], facts: Mapping[str, Any], force: bool) -> None:
    started = time.time()
    with _output(path, force) as folder:
        resolve_name(function)(folder, **arguments)
        write_record(folder, facts, time.time() - started, contents(folder))


@contextmanager
def _output(path: Path, force: bool) -> Iterator[Path]:
    """A folder to fill, which then takes this place, unless another run has been quicker."""
    with atomic(path) as folder:
        folder.mkdir()
        yield folder
        if force or (path.exists() and not (path / RECORD).exists()):  # in this order, or a new one would be removed
            remove(path)
