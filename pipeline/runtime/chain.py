"""A shard's way through several stages, as one job, and the store that keeps each result."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from pipeline.runtime.digests import digest, file_digest
from pipeline.runtime.files import atomic, remove


class Table(NamedTuple):
    """Stands among a stage's arguments for the shard's file in this folder, which may not be built yet."""

    folder: Path


class Link(NamedTuple):
    """One stage of a chain."""

    function: str
    arguments: Mapping[str, Any]
    tables: Mapping[str, Path]  # the folder of each sharded input
    recipe: str  # a digest of all else that decides the result
    folder: Path  # where the stage's output will be


class Stored(NamedTuple):
    file: Path
    digest: str
    seconds: float = 0


@dataclass(frozen=True)
class Chain:
    """Each result lies at `<store>/<digest of its input>/<digest of its bytes>.parquet`.

    So it survives a kill and changes to the other shards, and damage shows.
    """

    store: Path
    links: Sequence[Link]
    force: bool = False  # trust nothing in the store

    def look_up(self, shard: str) -> list[Stored | None]:
        """The result of each link, where the store has it."""
        return self._follow(shard, compute=False)

    def run(self, shard: str) -> list[Stored | None]:
        """The result of each link."""
        return self._follow(shard, compute=True)

    def _follow(self, shard: str, *, compute: bool) -> list[Stored | None]:
        known: dict[Path, Stored | None] = {}
        for link in self.links:
            for folder in set(link.tables.values()) - set(known):
                known[folder] = Stored(folder / shard, file_digest(folder / shard))
            known[link.folder] = None
            inputs = {name: found for name, folder in link.tables.items() if (found := known[folder])}
            if len(inputs) == len(link.tables):
                place = self.store / digest([link.recipe, {name: each.digest for name, each in inputs.items()}])
                known[link.folder] = None if self.force else _found(place)
                if compute and not known[link.folder]:
                    files = {link.tables[name]: each.file for name, each in inputs.items()}
                    known[link.folder] = self._compute(link, files, place)
        return [known[link.folder] for link in self.links]

    def _compute(self, link: Link, files: Mapping[Path, Path], place: Path) -> Stored:
        from pipeline.runtime.parquet import write_table

        started = time.perf_counter()
        table = resolve_name(link.function)(**_with_files(link.arguments, files))
        with atomic(place) as folder:
            folder.mkdir()
            write_table(file := folder / "table", table)
            file.rename(folder / f"{file_digest(file)}.parquet")
            if self.force or (place.exists() and not _found(place)):
                remove(place)
        file = next(place.glob("*.parquet"))  # ours, or that of a run which was quicker
        return Stored(file, file.stem, time.perf_counter() - started)


def _found(place: Path) -> Stored | None:
    file = next(place.glob("*.parquet"), None)
    return Stored(file, file.stem) if file and file_digest(file) == file.stem else None


def _with_files(value: Any, files: Mapping[Path, Path]) -> Any:
    if isinstance(value, dict):
        return {name: _with_files(member, files) for name, member in value.items()}
    return files[value.folder] if isinstance(value, Table) else value
