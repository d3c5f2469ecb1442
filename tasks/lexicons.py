"""Making Brown clusters and an index of concepts from unlabelled text."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import luigi

from pipeline.annotation.resources import FRAMENET, NLTK_DATA
from pipeline.errors import SluiceError
from pipeline.lexicons.choice import SHIPPED_PATHS
from pipeline.runtime.resources import Resource
from tasks.command import Command, NumberParameter, optional, path_in


def required_path(text: str | None, option: str, meaning: str) -> Path:
    if path := path_in(text):
        return path
    raise SluiceError(f"{option} is missing. Name {meaning}.")


class LearnClusters(Command):
    text: Any = optional("A file or a folder of plain text, JSON Lines or Wikipedia dumps")
    out: Any = optional("The paths file to write, compressed if it ends in .gz")
    classes: Any = NumberParameter(default=500)
    min_count: Any = NumberParameter(default=1, description="Rarer words get no cluster")

    def targets(self) -> list[Resource]:
        return []

    def lines(self) -> Iterable[str]:
        from pipeline.lexicons.texts import lines_in

        return lines_in(required_path(self.text, "--text", "a file or a folder of text"))

    def report(self) -> None:
        from pipeline.lexicons.clustering import learn_clusters

        lines, out = self.lines(), required_path(self.out, "--out", "the paths file to write")
        print(learn_clusters(lines, out, classes=self.classes, min_count=self.min_count), out, sep="\n")


class LearnDefaultClusters(LearnClusters):
    """Rebuilds the clusters that ship with Sluice."""

    text = None
    out: Any = luigi.Parameter(default=str(SHIPPED_PATHS))
    classes: Any = NumberParameter(default=1000)
    min_count: Any = NumberParameter(default=3)

    def targets(self) -> list[Resource]:
        return [NLTK_DATA, FRAMENET]

    def lines(self) -> Iterable[str]:
        from pipeline.lexicons.dictionaries import sentences

        return sentences(FRAMENET.path)


class BuildConcepts(Command):
    source: Any = optional("A Wikipedia XML dump, a folder of texts, or JSON Lines with title and text")
    out: Any = optional("The folder to write the index in")

    def targets(self) -> list[Resource]:
        return []

    def report(self) -> None:
        from pipeline.lexicons.concepts import build_index
        from pipeline.lexicons.texts import titled_texts

        source = required_path(self.source, "--source", "a Wikipedia dump, a folder of texts or a .jsonl file")
        out = required_path(self.out, "--out", "the folder to write the index in")
        sizes = build_index(titled_texts(source), out)
        print(f"{sizes['words']:,} words in {sizes['concepts']:,} concepts", out, sep="\n")
