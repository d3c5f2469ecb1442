"""What the speed measurements share: a copy of the source to edit, and the slow runs, each made once."""

import json
import shutil
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.commands import ROOT, Run, run, run_tac2015
from pipeline.corpora import labelled
from pipeline.runtime.cache import Cache
from pipeline.runtime.executor import cores
from pipeline.runtime.stage import Stage

PACKAGES = ("tasks", "pipeline", "features", "learners", "evaluation")
LTI1_ONLY = ("--systems", "lti1")


@dataclass
class Workbench:
    corpus: Path
    folder: Path

    @cached_property
    def source(self) -> Path:
        """A run on the sample compiles the copy's kernels and fetches any missing resource."""
        source = self.folder / "source"
        for package in PACKAGES:
            shutil.copytree(ROOT / package, source / package)
        run_tac2015(*LTI1_ONLY, "--folds", 2, "--output", self.folder / "warm-up", source=source)
        return source

    def luigi(self, *options: object, output: str = "output", pinned: bool = False) -> Run:
        common = ("--corpus", self.corpus, "--folds", 5, "--output", self.folder / output)
        return run_tac2015(*common, *options, source=self.source, pinned=pinned)

    @cached_property
    def first_run(self) -> Run:
        """Five folds of `lti1` from an empty cache, on all cores."""
        return self.luigi(*LTI1_ONLY)

    @cached_property
    def peer(self) -> Run:
        """One process, not pinned, so its libraries may use any threads that they like."""
        return run([sys.executable, "-m", "benchmarks.peer", self.corpus, "--json"])

    @property
    def peer_report(self) -> dict[str, Any]:
        return json.loads(self.peer.stdout)

    @cached_property
    def ingest(self) -> Stage:
        return labelled(self.corpus, label="train")

    def built(self, *stages: Stage) -> Cache:
        """The cache of `first_run`, with whatever it lacks of these stages."""
        cache = Cache(self.folder / "output" / "cache", workers=cores())
        cache.build_all(*stages)
        return cache
