"""The verbs for corpora and their files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pipeline.errors import SluiceError
from pipeline.languages import language_code
from sluice.locations import Location, optional_path, refuse_overwriting

if TYPE_CHECKING:
    from pipeline.corpus.checking import CorpusCheck
    from pipeline.corpus.document import Document
    from pipeline.corpus.submission import Submission

Part = Literal["training", "evaluation"]


def read(
    corpus: Location,
    *,
    sources: Location | None = None,
    part: Part = "training",
    language: str = "en",
    encoding: str = "utf-8",
) -> list[Document]:
    """The documents of a labelled corpus in any format. Of a release that has both parts, those of `part`.

    `language` picks from a release of several, and is given to the documents whose files name none.
    """
    from pipeline.corpus.reading import read_corpus

    code = language_code(language)
    return read_corpus(Path(corpus), sources=optional_path(sources), role=part, language=code, encoding=encoding)


def convert(
    corpus: Location,
    *,
    out: Location,
    to: str | None = None,
    sources: Location | None = None,
    part: Part = "training",
    language: str = "en",
    encoding: str = "utf-8",
) -> list[Document]:
    """Write a corpus in the format `to`, or in that of the suffix of `out`."""
    from pipeline.corpus.writing import format_of, write_documents

    format_of(Path(out), to)
    refuse_overwriting(Path(out), corpus)
    documents = read(corpus, sources=sources, part=part, language=language, encoding=encoding)
    write_documents(documents, Path(out), to=to)
    return documents


def check(
    path: Location,
    *,
    sources: Location | None = None,
    tokens: Location | None = None,
    types: Location | None = None,
    language: str = "en",
    encoding: str = "utf-8",
) -> CorpusCheck | Submission:
    """The counts and all the `faults` of a corpus, or of a submission, which is any other file than a corpus's."""
    path, language = Path(path), language_code(language)
    if path.is_dir() or path.suffix.lower() in (".jsonl", ".parquet", ".json", ".xml", ".ann"):
        from pipeline.corpus.checking import check_corpus

        if tokens or types:
            raise SluiceError(f"--tokens and --types are for checking a TBF file, and {path} is a corpus.")
        return check_corpus(path, sources=optional_path(sources), language=language, encoding=encoding)
    from pipeline.corpus.submission import check_submission

    return check_submission(
        path,
        sources=optional_path(sources),
        tokens=optional_path(tokens),
        types=optional_path(types),
        encoding=encoding,
    )
