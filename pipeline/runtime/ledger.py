"""What a cache knows of the commands that use it: the stages of the last ones, and which are running now."""

from __future__ import annotations

import json
import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from pipeline.runtime.digests import digest
from pipeline.runtime.files import write_text
from pipeline.runtime.snapshots import Snapshot

LEDGER = "_commands"  # also what marks a folder as a Sluice cache
PLAN_ONLY = "SLUICE_PLAN_ONLY"  # makes a command print its snapshot, and stop before it builds anything
PROGRAMS = ("luigi", "sluice")
CONFIG_PATH = "LUIGI_CONFIG_PATH"


@dataclass(frozen=True)
class Entry:
    """The last run of one command."""

    title: str
    words: Sequence[str]  # as it was typed; none if it was called from Python
    folder: str
    config: str | None
    snapshot: Snapshot

    @classmethod
    def of_this_process(cls, task: str | None, snapshot: Snapshot) -> Entry:
        script, *arguments = sys.argv or [""]
        program = Path(script).parent.name if script.endswith("__main__.py") else Path(script).stem
        is_typed = program == "luigi" and task in arguments if task else program == "sluice"
        words = [program, *arguments] if is_typed else []
        title = shlex.join(words) or f"{task or next(reversed(snapshot.stages), 'a build')}, called from Python"
        return cls(title, words, str(Path.cwd()), os.environ.get(CONFIG_PATH), snapshot)

    @property
    def locations(self) -> list[str]:
        return [recipe.location for recipe in self.snapshot.stages.values()]

    @property
    def key(self) -> str:
        return digest([self.words or self.locations, self.folder, self.config])


class Ledger:
    def __init__(self, cache: Path) -> None:
        self.folder = cache / LEDGER

    def lock(self) -> BaseFileLock:
        """Held while a command claims its stages and while the cache is pruned, so that these never cross."""
        return FileLock(self.folder / "lock")

    def enter(self, entry: Entry) -> BaseFileLock:
        """Record the command. Pruning spares its stages for as long as the returned lease is kept."""
        claim = self.folder / "running" / f"{os.urandom(8).hex()}.json"
        claim.parent.mkdir(parents=True, exist_ok=True)
        with self.lock():
            self.running()  # clears the claims of those that have ended
            lease = _lease(claim)
            lease.acquire()
            write_text(claim, json.dumps(entry.locations))
            write_text(self._file(entry), json.dumps(asdict(entry)))
        return lease

    def running(self) -> list[Path]:
        """The claims of live commands, each a list of locations. The others are cleared. Call it under the lock."""
        live = []
        for claim in sorted(self.folder.glob("running/*.json")):
            try:
                with _lease(claim).acquire(blocking=False):
                    claim.unlink()
            except Timeout:
                live.append(claim)
            else:
                claim.with_suffix(".lock").unlink(missing_ok=True)
        return live

    def previous(self, entry: Entry) -> Entry | None:
        return next(_read([self._file(entry)]), None)

    def entries(self) -> Iterator[Entry]:
        """The latest first."""
        return _read(sorted(self.folder.glob("*.json"), key=lambda file: -file.stat().st_mtime))

    def forget(self, entry: Entry) -> None:
        self._file(entry).unlink(missing_ok=True)

    def _file(self, entry: Entry) -> Path:
        return self.folder / f"{entry.key}.json"


def _lease(claim: Path) -> BaseFileLock:
    return FileLock(claim.with_suffix(".lock"), thread_local=False)


def _read(files: Sequence[Path]) -> Iterator[Entry]:
    for file in files:
        with suppress(OSError, ValueError, TypeError, KeyError):  # gone, or written by another release
            value = json.loads(file.read_bytes())
            yield Entry(**value | {"snapshot": Snapshot.from_json(value["snapshot"])})
