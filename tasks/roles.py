"""Rebuilding the weights of the semantic role labeller."""

from functools import cached_property
from pathlib import Path
from typing import Any

from pipeline.annotation.layers import LAYERS, WEIGHTS, layer
from pipeline.errors import SluiceError
from pipeline.runtime.stage import Files, Stage
from tasks.command import Command, optional
from tasks.weights import input_file, install


class TrainRoles(Command):
    corpus: Any = optional("A folder with propositions.conll.gz, to train on")
    test_corpus: Any = optional("Another, to score on")
    frames: Any = optional("A tar archive of PropBank's frame files")
    weights: Any = optional("The folder to write; without it, the weights that Sluice uses")

    @cached_property
    def stages(self) -> list[Stage]:
        """The training, and any scoring."""
        if not (self.corpus and self.frames):
            raise SluiceError("TrainRoles needs --corpus and --frames.")
        inputs = _annotated(self.corpus, "train") | {"frames": _file(Path(self.frames))}
        trained = Stage("train", "roles", "pipeline.roles.training:train", inputs)
        if not self.test_corpus:
            return [trained]
        inputs = _annotated(self.test_corpus, "test") | {"weights": trained}
        return [trained, Stage("score", "roles", "pipeline.roles.scoring:score", inputs)]

    def targets(self) -> list[Stage]:
        return self.stages

    def report(self) -> None:
        install(Path(self.weights or WEIGHTS / "roles"), *map(self.cache.path, self.stages))


def _annotated(folder: str, label: str) -> dict[str, Any]:
    inputs = {"propositions": _file(Path(folder) / "propositions.conll.gz")}
    corpus = Stage("ingest", f"PropBank {label}", "pipeline.roles.gold:ingest", inputs)
    return {"corpus": corpus, "layers": {name: layer(corpus, name) for name in LAYERS["roles"].after}}


def _file(path: Path) -> Files:
    return input_file(path, "--corpus, --test-corpus and --frames")
