"""Rebuilding the weights of the frame parser."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import luigi

from evaluation.tables import format_table
from pipeline.annotation.layers import LAYERS, WEIGHTS, layer
from pipeline.annotation.resources import FRAMENET
from pipeline.runtime.stage import Stage
from tasks.command import Command, optional
from tasks.weights import install

CORPUS = Stage("ingest", "FrameNet", "pipeline.frames.framenet:ingest", {"framenet": FRAMENET})


class TrainFrames(Command):
    weights: Any = optional("The folder to write; without it, the weights that Sluice uses")
    tuning: Any = luigi.BoolParameter(description="Score on the tuning texts, not the test, and write no weights")

    @cached_property
    def stages(self) -> list[Stage]:
        """The training and the scoring."""
        inputs: dict[str, Any] = {"corpus": CORPUS, "layers": {n: layer(CORPUS, n) for n in LAYERS["frames"].after}}
        parts = {"parts": ["examples", "training"] if self.tuning else ["examples", "training", "tuning"]}
        trained = Stage("train", "frames", "pipeline.frames.training:train", inputs, parts)
        scoring = inputs | {"weights": trained}, parts | {"held_out": "tuning" if self.tuning else "test"}
        return [trained, Stage("score", "frames", "pipeline.frames.scoring:score", *scoring)]

    def targets(self) -> list[Stage]:
        return self.stages

    def report(self) -> None:
        trained, scored = map(self.cache.path, self.stages)
        scores = json.loads((scored / "scores.json").read_text())
        print(format_table("", ["Held-out full texts", "Tuning" if self.tuning else "Test"], scores.items()))
        if not self.tuning:
            install(Path(self.weights or WEIGHTS / "frames"), trained)
