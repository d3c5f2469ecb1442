"""Making Brown clusters, dependency embeddings and an index of concepts from unlabelled text."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import luigi

from pipeline.annotation.resources import FRAMENET, NLTK_DATA, SPACY_ENGLISH
from pipeline.errors import SluiceError
from pipeline.lexicons.choice import SHIPPED_EMBEDDINGS, SHIPPED_PATHS
from pipeline.runtime.resources import Resource
from tasks.command import Command, NumberParameter, optional, path_in


def required_path(text: str | None, option: str, meaning: str) -> Path:
    if path := path_in(text):
        return path
    raise SluiceError(f"{option} is missing. Name {meaning}.")


class TextCommand(Command):
    text: Any = optional("A file or a folder of plain text, JSON Lines or Wikipedia dumps")

    def lines(self) -> Iterable[str]:
        from pipeline.lexicons.texts import lines_in

        return lines_in(required_path(self.text, "--text", "a file or a folder of text"))


class LearnClusters(TextCommand):
    out: Any = optional("The paths file to write, compressed if it ends in .gz")
    classes: Any = NumberParameter(default=500)
    min_count: Any = NumberParameter(default=1, description="Rarer words get no cluster")

    def targets(self) -> list[Resource]:
        return []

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


class LearnEmbeddings(TextCommand):
    """Dependency-based embeddings, from English text that it parses."""

    out: Any = optional("The word2vec text file to write, compressed if it ends in .gz")
    dimensions: Any = NumberParameter(default=100)
    min_count: Any = NumberParameter(default=10, description="A lemma in fewer dependencies gets no vector")

    def targets(self) -> list[Resource]:
        return [SPACY_ENGLISH]

    def report(self) -> None:
        from pipeline.lexicons.dependencies import learn_embeddings

        lines, out = self.lines(), required_path(self.out, "--out", "the file of vectors to write")
        sizes = {"dimensions": self.dimensions, "min_count": self.min_count}
        print(f"{learn_embeddings(lines, out, spacy=SPACY_ENGLISH.path, **sizes):,} lemmas", out, sep="\n")


class LearnDefaultEmbeddings(LearnEmbeddings):
    """Rebuilds the embeddings that ship with Sluice."""

    text = None
    out: Any = luigi.Parameter(default=str(SHIPPED_EMBEDDINGS))
    one_in: Any = NumberParameter(default=4, description="Parse one sentence in so many")

    def targets(self) -> list[Resource]:
        return [SPACY_ENGLISH, NLTK_DATA, FRAMENET]

    def lines(self) -> Iterable[str]:
        from pipeline.lexicons.dictionaries import sentences

        return islice(sentences(FRAMENET.path), 0, None, max(self.one_in, 1))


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
