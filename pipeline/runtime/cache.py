"""The cache: where each stage's output lies, and how a missing one is built."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pipeline.runtime.digests import digest, file_digest
from pipeline.runtime.executor import Executor
from pipeline.runtime.files import PARTIAL, atomic, remove
from pipeline.runtime.ledger import PLAN_ONLY, Entry, Ledger
from pipeline.runtime.progress import Progress
from pipeline.runtime.resources import Resource, resource_folder
from pipeline.runtime.snapshots import Snapshot, by_reason, named_stages
from pipeline.runtime.stage import Files, Input, Shards, Stage, in_order

RECORD = "_stage.json"  # pandas passes over names that begin with an underscore
SHARD_STORE = "shards"


class Cache:
    """A folder with each stage's output at `<kind>/<digest>`."""

    def __init__(self, folder: Path, *, workers: int = 1, progress: bool = False) -> None:
        self.folder = folder.absolute()
        self.executor = Executor(workers)
        self.progress = Progress(shown=progress)
        self._leases: list[object] = []

    def path(self, node: Input) -> Path:
        if isinstance(node, Files | Resource):
            return node.path
        if isinstance(node, Shards):
            return self.path(node.stage) / node.table
        return (resource_folder() if node.derived_resource else self.folder) / node.kind / node.digest

    def has(self, node: Stage | Resource) -> bool:
        return node.exists() if isinstance(node, Resource) else (self.path(node) / RECORD).exists()

    def record(self, stage: Stage) -> dict[str, Any]:
        """A built stage's name, recipe, duration and time of finishing."""
        return json.loads((self.path(stage) / RECORD).read_bytes())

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

    def build_all(self, *targets: Stage | Resource) -> None:
        """Build what is missing, in a straight line."""
        self.claim(*targets)
        try:
            for node in in_order(*targets):
                if not self.has(node):
                    self.build(node)
        finally:
            self.executor.close()

    @contextmanager
    def scratch(self) -> Iterator["Cache"]:
        """An empty cache for a while. If a kill leaves it behind, it is pruned like any unfinished output."""
        folder = self.folder / "scratch" / f".{os.urandom(8).hex()}{PARTIAL}"
        try:
            yield Cache(folder, workers=self.executor.workers, progress=self.progress.shown)
        finally:
            remove(folder)

    def output_digest(self, stage: Stage) -> str:
        """Of the bytes that a built stage holds now."""
        folder = self.path(stage)
        return Files(folder, [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]).digest

    def build(self, node: Stage | Resource, *, force: bool = False) -> None:
        """Build one stage whose requirements exist. `force` trusts no stored shard and replaces the output."""
        started = time.time()
        if isinstance(node, Resource):
            self.progress.say(f"fetch {node}: {node.megabytes} MB, once, into {resource_folder()}")
            self.progress.follow(map(Resource.fetch, [node]), f"fetch {node}", None)
        else:
            self._run(node, force)
        self.progress.say(f"{time.time() - started:6.1f} s  {node}")

    def _run(self, stage: Stage, force: bool) -> None:
        started, path = time.time(), self.path(stage)
        checkpoints = (
            self.folder / "checkpoints" / f".{stage.digest[:16]}{PARTIAL}"
        )  # pruned like any unfinished output
        with atomic(path) as out:
            out.mkdir()
            if stage.recipe["shards"]:
                self._map_shards(stage, out, force)
            else:
                resumed = {"checkpoints": checkpoints} if stage.resumable else {}
                resolve_name(stage.function)(out, **self._arguments(stage), **resumed)
            finished = time.time()
            record = {"stage": str(stage), "seconds": finished - started, "finished": finished, "recipe": stage.recipe}
            (out / RECORD).write_text(json.dumps(record))
            if force or not self.has(stage):
                remove(path)
        remove(checkpoints)

    def _arguments(self, stage: Stage, shard: str = "") -> dict[str, Any]:
        def resolve(value: Input | Mapping[str, Input]) -> object:
            if isinstance(value, Mapping):
                return {name: resolve(member) for name, member in value.items()}
            return self.path(value) / shard if isinstance(value, Shards) else self.path(value)

        return {**stage.settings, **{name: resolve(value) for name, value in stage.inputs.items()}}

    def _map_shards(self, stage: Stage, out: Path, force: bool) -> None:
        """Each shard is stored under a digest of its own input, so it survives a kill and changes to the others."""
        tables = {name: self.path(value) for name, value in stage.named_inputs() if isinstance(value, Shards)}
        largest_first = sorted(next(iter(tables.values())).glob("*.parquet"), key=lambda file: -file.stat().st_size)
        stored = {}
        for shard in (file.name for file in largest_first):
            contents = {name: file_digest(folder / shard) for name, folder in tables.items()}
            stored[shard] = self.folder / SHARD_STORE / f"{digest({**stage.recipe, 'shards': contents})}.parquet"
        jobs = [
            partial(_write_shard, stage.function, self._arguments(stage, shard), path)
            for shard, path in stored.items()
            if force or not path.exists()
        ]
        parallel = stage.parallel_from is not None and len(jobs) >= stage.parallel_from
        steps = self.executor.run(jobs, parallel=parallel)
        (self.progress if parallel else Progress(shown=False)).follow(steps, str(stage), len(jobs))
        for shard, path in stored.items():
            with suppress(OSError):  # some file systems have no hard links
                os.link(path, out / shard)
            if not (out / shard).exists():
                shutil.copyfile(path, out / shard)


def _write_shard(function: str, arguments: dict[str, Any], path: Path) -> None:
    from pipeline.runtime.parquet import write_table

    table = resolve_name(function)(**arguments)
    with atomic(path) as temporary:
        write_table(temporary, table)
