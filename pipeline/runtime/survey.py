"""Whether another machine would compute some stages as this one does: the same code, libraries and files."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from evaluation.report import listed
from pipeline.errors import SluiceError
from pipeline.runtime.code import code_of
from pipeline.runtime.digests import digest, file_digest
from pipeline.runtime.files import PARTIAL, remove, write_text
from pipeline.runtime.records import contents
from pipeline.runtime.resources import SETTING, Resource
from pipeline.runtime.stage import Files, Input, Stage

RUNTIME = "pipeline.runtime.cache"  # which imports all that runs a job
ADVICE = {
    "cache": "it does not see the cache folder {}. Put --cache or --output on a disk that all share, at one path.",
    "library": "it differs in {}. Install the same versions there, and start it again.",
    "module": "its code differs in {}. Install the same Sluice there, and start it again in the same folder.",
    "resource": f"it lacks, or differs in, {{}}. Run `sluice resources` there, or share one folder as {SETTING}.",
    "file": "it lacks, or differs in, {}. Put that on a disk that all share, at one path.",
}

Item = tuple[str, str]  # a key of ADVICE, and a name
Findings = dict[Item, str]


@dataclass(frozen=True)
class Survey:
    modules: Sequence[str]
    paths: Mapping[Item, Sequence[Path]]

    @classmethod
    @contextmanager
    def of(cls, stages: Sequence[Stage], locate: Callable[[Input], Path], cache: Path) -> Iterator[Survey]:
        """While the block lasts, a file in the cache shows who sees that folder."""
        token = cache / "cluster" / f".{os.urandom(8).hex()}{PARTIAL}"
        paths: dict[Item, Sequence[Path]] = {("cache", str(cache)): [token]}
        for stage in stages:
            paths |= {("file", str(path)): [path] for path in stage.reads.values()}
            for _, value in stage.named_inputs():
                if isinstance(value, Files):
                    paths["file", str(value.path)] = value.members
                elif isinstance(value, Resource):
                    paths["resource", value.digest] = [value.path / Path(member).name for member in value.keep]
                elif isinstance(value, Stage) and value.derived_resource:
                    paths["resource", str(value)] = [locate(value)]
        write_text(token, token.name)
        try:
            yield cls(sorted({RUNTIME, *(name for each in stages for name in (each.module, *each.modules))}), paths)
        finally:
            remove(token)

    def take(self) -> Findings:
        """What this process has. Code counts as it was when first surveyed, which is before it is imported."""
        code = code_of(*self.modules)
        found = {("library", "python"): "{}.{}".format(*sys.version_info)}
        found |= {("library", name): version for name, version in code.libraries.items()}
        found |= {("module", name): tree for name, tree in code.modules.items()}
        return found | {item: value for item, paths in self.paths.items() if (value := _content(paths))}

    def fault(self, theirs: Findings | BaseException) -> str | None:
        """Why a worker with these findings is refused, if it is. What is not yet fetched here is not compared."""
        if isinstance(theirs, BaseException):
            return f"it cannot run Sluice ({theirs!r}). Install the same version there, and start it again."
        for kind in ("cache", "module", "library", "resource", "file"):
            if names := [item[1] for item, ours in self._ours.items() if item[0] == kind and theirs.get(item) != ours]:
                return ADVICE[kind].format(names[0] if kind == "cache" else listed(names, kind))
        return None

    @cached_property
    def _ours(self) -> Findings:
        return self.take()


def _content(paths: Sequence[Path]) -> str | None:
    try:
        return digest([contents(path) if path.is_dir() else file_digest(path) for path in paths])
    except (OSError, SluiceError):
        return None
