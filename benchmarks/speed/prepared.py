"""Inputs and models that are made at their first use, and kept in the work folder."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.speed.workbench import Workbench
from pipeline.runtime.files import atomic


@dataclass(frozen=True)
class Prepared:
    """A folder, or with `/` a path inside it. One that has a `usual` size is made for any count of its `unit`."""

    make: Callable[..., None]
    usual: int = 0
    unit: str = "documents"
    inner: str = ""

    def __truediv__(self, inner: str) -> "Prepared":
        return replace(self, inner=inner)

    def path(self, bench: Workbench, count: int = 0) -> Path:
        size = [count] if self.usual else []
        folder = bench.work / "-".join(map(str, [self.make.__name__, *size]))
        if not folder.exists():
            print(f"Preparing {folder}", file=sys.stderr)
            with atomic(folder) as temporary:
                temporary.mkdir()
                self.make(bench, temporary, *size)
        return folder / self.inner


def sized(usual: int, unit: str = "documents") -> Callable[[Callable[[Workbench, Path, int], None]], Prepared]:
    return lambda make: Prepared(make, usual, unit)
