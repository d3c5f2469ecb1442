"""Rebuilding the weights of the Spanish tagger and lemmatiser."""

from pathlib import Path
from typing import Any

from pipeline.annotation.layers import WEIGHTS
from pipeline.errors import SluiceError
from pipeline.runtime.stage import Stage
from tasks.command import Command, optional
from tasks.weights import input_file, install


class TrainSpanish(Command):
    corpus: Any = optional("A folder with words.tsv.gz, to train on")
    test_corpus: Any = optional("Another, to score on")
    weights: Any = optional("The folder to write; without it, the weights that Sluice uses")

    def targets(self) -> list[Stage]:
        """The training, and any scoring."""
        if not self.corpus:
            raise SluiceError("TrainSpanish needs --corpus.")
        trained = Stage("train", "Spanish", "pipeline.spanish.training:train", _words(self.corpus))
        if not self.test_corpus:
            return [trained]
        inputs = _words(self.test_corpus) | {"weights": trained}
        return [trained, Stage("score", "Spanish", "pipeline.spanish.training:score", inputs)]

    def report(self) -> None:
        install(Path(self.weights or WEIGHTS / "spanish"), *map(self.cache.path, self.targets()))


def _words(folder: str) -> dict[str, Any]:
    return {"words": input_file(Path(folder) / "words.tsv.gz", "--corpus and --test-corpus")}
