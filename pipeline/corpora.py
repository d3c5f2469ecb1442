"""The ingest stage of each kind of input."""

from functools import cache
from pathlib import Path

from pipeline.corpus.reading import corpus_files, input_files
from pipeline.corpus.sample import SAMPLE
from pipeline.runtime.stage import Files, Stage


def labelled(path: Path | None, *, label: str, encoding: str = "utf-8", language: str = "en") -> Stage:
    """A labelled corpus, or with no path the sample."""
    if path is None:
        return in_notation(SAMPLE)
    settings = {"encoding": encoding, "language": language}
    return Stage(
        "ingest", label, "pipeline.ingest:ingest_corpus", {"corpus": Files(path, corpus_files(path))}, settings
    )


def held_out(corpus: Stage, test: Stage) -> Stage:
    """The check that a test corpus has no document of the corpus that is trained on."""
    return Stage("check", f"{test.label} is held out", "pipeline.leaks:refuse_shared", {"corpus": corpus, "test": test})


@cache
def in_notation(folder: Path) -> Stage:
    files = Files(folder, input_files(folder))
    return Stage("ingest", folder.name, "pipeline.ingest:ingest_notation", {"notation": files})


def unlabelled(path: Path, *, nuggets: Path | None = None, encoding: str = "utf-8", language: str = "en") -> Stage:
    """A user's documents, perhaps with a TBF file of the nuggets to keep."""
    inputs = {"source": Files(path, input_files(path))} | ({"nuggets": Files(nuggets, [nuggets])} if nuggets else {})
    return Stage(
        "ingest", "input", "pipeline.ingest:ingest_input", inputs, {"encoding": encoding, "language": language}
    )
