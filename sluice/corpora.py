"""The verbs for corpora and their files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pipeline.errors import SluiceError
from sluice.locations import Location, optional_path, refuse_overwriting

if TYPE_CHECKING:
    from pipeline.corpus.checking import CorpusCheck
    from pipeline.corpus.document import Document
    from pipeline.corpus.submission import Submission

Part = Literal["training", "evaluation"]


def read(
    corpus: Location, *, sources: Location | None = None, part: Part = "training", encoding: str = "utf-8"
) -> list[Document]:
    """The documents of a labelled corpus in any format. Of a release that has both parts, those of `part`."""
    from pipeline.corpus.reading import read_corpus

    return read_corpus(Path(corpus), sources=optional_path(sources), role=part, encoding=encoding)


def convert(
    corpus: Location,
    *,
    out: Location,
    to: str | None = None,
    sources: Location | None = None,
    part: Part = "training",
    encoding: str = "utf-8",
) -> list[Document]:
    """Write a corpus in the format `to`, or in that of the suffix of `out`."""
    from pipeline.corpus.writing import format_of, write_documents

    format_of(Path(out), to)
    refuse_overwriting(Path(out), corpus)
    documents = read(corpus, sources=sources, part=part, encoding=encoding)
    write_documents(documents, Path(out), to=to)
    return documents


def check(
    path: Location,
    *,
    sources: Location | None = None,
    tokens: Location | None = None,
    types: Location | None = None,
    encoding: str = "utf-8",
) -> CorpusCheck | Submission:
    """The counts and all the `faults` of a corpus, or of a submission, which is any other file than a corpus's."""
    path = Path(path)
    if path.is_dir() or path.suffix.lower() in (".jsonl", ".parquet", ".json", ".xml", ".ann"):
        from pipeline.corpus.checking import check_corpus

        if tokens or types:
            raise SluiceError(f"--tokens and --types are for checking a TBF file, and {path} is a corpus.")
        return check_corpus(path, sources=optional_path(sources), encoding=encoding)
    from pipeline.corpus.submission import check_submission

    return check_submission(
        path,
        sources=optional_path(sources),
        tokens=optional_path(tokens),
        types=optional_path(types),
        encoding=encoding,
    )
