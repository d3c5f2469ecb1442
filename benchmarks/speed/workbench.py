"""What the measurements share: their options and folders, a copy of the source to edit, and the slow runs."""

import json
import shutil
from argparse import Namespace
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from benchmarks.commands import ROOT, Run, peer, run, run_task
from benchmarks.speed.plain import LUIGI_CFG, PLAIN
from pipeline.corpora import labelled
from pipeline.runtime.cache import Cache
from pipeline.runtime.executor import cores
from pipeline.runtime.stage import Stage

PACKAGES = ("tasks", "pipeline", "features", "learners", "evaluation")
PLAIN_ONLY = ("--systems", PLAIN.name)
SHARED = "shared"  # the output folder of every run that needs no empty cache of its own


@dataclass
class Workbench:
    corpora: Path
    work: Path  # lasts from call to call
    folder: Path  # is removed at the end of this one
    options: Namespace

    @property
    def corpus(self) -> Path:
        """The one that the details are measured on."""
        return self.corpora / "events" / "casie" / "train"

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.folder))

    @cached_property
    def source(self) -> Path:
        """A run on the sample compiles the copy's kernels and fetches any missing resource."""
        source = self.folder / "source"
        for package in PACKAGES:
            shutil.copytree(ROOT / package, source / package)
        (source / "luigi.cfg").write_text(LUIGI_CFG)
        run_task("RunTAC2015", "--folds", 2, "--output", self.folder / "warm-up", source=source)
        return source

    def luigi(self, *options: object, task: str = "RunTAC2015", output: str = SHARED, pinned: bool = False) -> Run:
        common = ("--corpus", self.corpus, "--folds", 5, "--output", self.folder / output)
        return run_task(task, *common, *options, source=self.source, pinned=pinned)

    def run_plain(self) -> Run:
        return self.luigi(*PLAIN_ONLY, output="plain")

    @cached_property
    def first_run(self) -> Run:
        """Five folds of `lti1-plain` from an empty cache, on all cores."""
        return self.run_plain()

    @cached_property
    def peer(self) -> Run:
        """One process, not pinned, so its libraries may use any threads that they like."""
        return run([*peer("folds"), self.corpus, "--json"])

    @property
    def peer_report(self) -> dict[str, Any]:
        return json.loads(self.peer.stdout)

    @cached_property
    def ingest(self) -> Stage:
        return labelled(self.corpus, label="train")

    @cached_property
    def cache(self) -> Cache:
        return Cache(self.folder / SHARED / "cache", workers=cores())

    def built(self, *stages: Stage) -> Cache:
        """The shared cache, with whatever it lacked of these stages."""
        self.cache.build_all(*stages)
        return self.cache
