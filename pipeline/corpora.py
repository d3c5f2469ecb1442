"""The ingest stage of each kind of input."""

from functools import cache
from pathlib import Path

from pipeline.corpus.layout import Part, choose, find_parts, has_both_roles
from pipeline.corpus.reading import files_of, input_files
from pipeline.corpus.releases import Role
from pipeline.corpus.sample import SAMPLE
from pipeline.errors import SluiceError
from pipeline.languages import spelled
from pipeline.runtime.stage import Files, Stage


def labelled(
    path: Path | None,
    *,
    label: str,
    encoding: str = "utf-8",
    language: str = "en",
    sources: Path | None = None,
    role: Role = "training",
) -> Stage:
    """A labelled corpus, or with no path the sample. Of a release with both roles, the data of `role`."""
    if path is None:
        return _sample(language)
    return _ingest(path, find_parts(path, sources=sources, language=language), label, encoding, language, sources, role)


def training_and_evaluation(
    path: Path | None, *, encoding: str = "utf-8", language: str = "en", sources: Path | None = None
) -> tuple[Stage, Stage | None]:
    """What a corpus has to train on, and the evaluation data that a release may hold besides."""
    if path is None:
        return _sample(language), None
    parts = find_parts(path, sources=sources, language=language)
    training = _ingest(path, parts, "train", encoding, language, sources, "training")
    if not has_both_roles(parts):
        return training, None
    return training, _ingest(path, parts, "test", encoding, language, sources, "evaluation")


def _sample(language: str) -> Stage:
    if language != "en":
        raise SluiceError(f"The sample is in English. Name a --corpus in {spelled(language)}.")
    return in_notation(SAMPLE)


def _ingest(
    path: Path, parts: list[Part], label: str, encoding: str, language: str, sources: Path | None, role: Role
) -> Stage:
    chosen = choose(parts, role)
    inputs = {"corpus": Files(path, files_of(chosen, encoding))} | ({"sources": Files(sources, [])} if sources else {})
    settings = {"layout": "; ".join(map(str, chosen)), "encoding": encoding, "language": language}
    settings |= {"role": role} if has_both_roles(parts) else {}
    return Stage("ingest", label, "pipeline.ingest:ingest_corpus", inputs, settings)


def held_out(corpus: Stage, test: Stage) -> Stage:
    """The check that a test corpus has no document of the corpus that is trained on."""
    return Stage("check", f"{test.label} is held out", "pipeline.leaks:refuse_shared", {"corpus": corpus, "test": test})


@cache
def in_notation(folder: Path, language: str = "en") -> Stage:
    files = Files(folder, input_files(folder))
    return Stage("ingest", folder.name, "pipeline.ingest:ingest_notation", {"notation": files}, {"language": language})


def unlabelled(path: Path, *, nuggets: Path | None = None, encoding: str = "utf-8", language: str = "en") -> Stage:
    """A user's documents, perhaps with a TBF file of the nuggets to keep."""
    inputs = {"source": Files(path, input_files(path), lenient=True)}
    inputs |= {"nuggets": Files(nuggets, [nuggets])} if nuggets else {}
    settings = {"encoding": encoding, "language": language}
    return Stage("ingest", "input", "pipeline.collection:ingest_input", inputs, settings)
