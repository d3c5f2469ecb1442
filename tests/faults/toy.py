"""A small graph under both front ends: `luigi --module toy Toy`, and `main`, which runs as `sluice extract` does."""

import sys
from pathlib import Path

import luigi
import typer

import sluice.cli
from pipeline.runtime.files import write_text
from pipeline.runtime.stage import Shards, Stage
from pipeline.runtime.workspace import workspace
from tasks.command import Command


def graph(parallel):
    controls = {"controls": str(Path("controls").absolute())}
    split = Stage("split", "", "toy_stages:split")
    lexicon = Stage("tables", "toy", "toy_stages:lexicon", derived_resource=True)
    inputs = {"numbers": Shards(split, "numbers"), "lexicon": lexicon}
    squares = Stage("square", "", "toy_stages:square", inputs, controls, parallel_from=2 if parallel else None)
    doubles = Stage("double", "", "toy_stages:double", {"squares": Shards(squares)})
    folds = {
        str(n): Stage("fold", str(n), "toy_stages:fold", {"doubles": doubles}, controls | {"number": n}) for n in (0, 1)
    }
    return Stage("score", "", "toy_stages:score", {"folds": folds})


class Toy(Command):
    spawn = luigi.BoolParameter()

    def targets(self):
        return [graph(self.spawn)]

    def report(self):
        write_text(Path("result"), (self.cache.path(*self.targets()) / "sums").read_text())


def line(spawn: bool = False, cluster: str | None = None, cache: Path | None = None):
    with workspace(Path("result"), cache, workers=None if cluster else 2, cluster=cluster, progress=True) as work:
        work.build_all(score := graph(spawn))
        write_text(Path("result"), (work.path(score) / "sums").read_text())


def main():
    sluice.cli.app = typer.Typer(pretty_exceptions_enable=False)
    sluice.cli.app.command()(line)
    sys.exit(sluice.cli.main())
