"""What a cache holds, how large that is, and removing what no command needs."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import FileError
from pipeline.runtime.cache import SHARD_STORE
from pipeline.runtime.digests import LENGTH
from pipeline.runtime.files import PARTIAL, remove
from pipeline.runtime.ledger import LEDGER, Ledger
from pipeline.runtime.records import RECORD

LEFTOVERS = "unfinished"
NEVER_REMOVED = ("model", "report")
_DIGEST = f"[0-9a-f]{{{LENGTH}}}"

Inode = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Item:
    """A stage's output, a stored shard, or what a run has left unfinished."""

    kind: str
    path: Path
    modified: float
    sizes: dict[Inode, int]  # so that hard links count once


class Usage(NamedTuple):
    outputs: int
    size: int
    unneeded: int  # the bytes that pruning can free


class Pruned(NamedTuple):
    freed: int
    left: int
    running: int  # commands, for whose sake the stored shards were spared


def find_cache(folder: Path) -> Path:
    """The folder itself, or the cache of an output folder."""
    for candidate in (folder, folder / "cache"):
        if (candidate / LEDGER / "running").is_dir():
            return candidate
    raise FileError(folder, "is not a Sluice cache. Name the folder that a run had as --output or --cache.")


def usage(cache: Path, keep: int) -> dict[str, Usage]:
    """By kind. A shard counts under the stage that holds it, if any does."""
    with Ledger(cache).lock():
        items = _items(cache)
        unneeded = set(_unneeded(cache, items, keep))
    needed = {inode for item in items if item not in unneeded for inode in item.sizes}
    counted: set[Inode] = set()
    found: dict[str, Usage] = {}
    for item in sorted(items, key=lambda item: (item.kind == LEFTOVERS, item.kind == SHARD_STORE, item.kind)):
        own = {inode: size for inode, size in item.sizes.items() if inode not in counted}
        counted.update(own)
        if own:
            outputs, size, spare = found.get(item.kind, Usage(0, 0, 0))
            spare += sum(size for inode, size in own.items() if inode not in needed)
            found[item.kind] = Usage(outputs + 1, size + sum(own.values()), spare)
    return found


def prune(cache: Path, keep: int, max_size: int = 0) -> Pruned:
    """Remove leftovers, and then what the last `keep` commands do not need, oldest first, down to `max_size`."""
    ledger = Ledger(cache)
    with ledger.lock():
        items = _items(cache)
        sizes = {inode: size for item in items for inode, size in item.sizes.items()}
        links = Counter(inode for item in items for inode in item.sizes)
        before = left = sum(sizes.values())
        for item in _unneeded(cache, items, keep):
            if item.kind == LEFTOVERS or left > max_size:
                remove(item.path)
                links.subtract(item.sizes.keys())
                left -= sum(size for inode, size in item.sizes.items() if not links[inode])
        for entry in list(ledger.entries())[keep:]:
            ledger.forget(entry)
        return Pruned(before - left, left, len(ledger.running()))


def _unneeded(cache: Path, items: list[Item], keep: int) -> list[Item]:
    """In the order of removal. A running command may yet use any stored shard, and any leftover since it began."""
    ledger = Ledger(cache)
    claims = ledger.running()
    began = min((claim.stat().st_mtime for claim in claims), default=inf)
    locations = [location for claim in claims for location in json.loads(claim.read_bytes())]
    locations += [location for entry in list(ledger.entries())[:keep] for location in entry.locations]
    needed = {cache / location for location in locations}
    held = {inode for item in items if item.path in needed for inode in item.sizes}

    def is_unneeded(item: Item) -> bool:
        if item.kind == LEFTOVERS:
            return item.modified < began
        if item.kind == SHARD_STORE:
            return not claims and held.isdisjoint(item.sizes)
        return item.kind not in NEVER_REMOVED and item.path not in needed

    return sorted(filter(is_unneeded, items), key=lambda item: (item.kind != LEFTOVERS, item.modified))


def _items(cache: Path) -> list[Item]:
    """Only what has the very shape that Sluice gives it: never a user's own file, or what a link leads to."""
    items = []
    for folder in cache.iterdir():
        for path in folder.iterdir() if folder.is_dir() and not folder.is_symlink() else ():
            if not path.is_symlink() and (kind := _kind(path)):
                with suppress(FileNotFoundError):  # a running job has just renamed it
                    items.append(Item(kind, path, path.stat().st_mtime, dict(_sizes(path))))
    return items


def _kind(path: Path) -> str | None:
    if re.fullmatch(rf"\.[0-9a-f]{{16}}{re.escape(PARTIAL)}", path.name):
        return LEFTOVERS
    if path.parent.name == SHARD_STORE:
        return SHARD_STORE if re.fullmatch(_DIGEST, path.stem) else None
    return path.parent.name if re.fullmatch(_DIGEST, path.name) and (path / RECORD).is_file() else None


def _sizes(path: Path) -> Iterator[tuple[Inode, int]]:
    files = [Path(folder, name) for folder, _, names in os.walk(path) for name in names] if path.is_dir() else [path]
    for status in map(Path.lstat, files):
        yield (status.st_dev, status.st_ino), status.st_size
