"""Checking a corpus: what it holds, what was repaired, and every fault, in one pass."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.document import Document
from pipeline.corpus.findings import Repair, collected_repairs, noting
from pipeline.corpus.layout import Part, find_parts
from pipeline.corpus.reading import distinct, read_part
from pipeline.errors import FileError


class Counts(NamedTuple):
    """What a part of a corpus holds, less the documents that have faults."""

    part: str  # such as "2015 training", or empty for a corpus that is no release
    format: str
    layout: str  # all that was recognised, in words
    documents: int
    mentions: int
    hoppers: int  # as LDC counts them: a mention alone is a hopper too


class CorpusCheck(NamedTuple):
    parts: list[Counts]
    repairs: list[Repair]
    faults: list[FileError]  # in order of file and line


def check_corpus(
    path: Path, *, encoding: str = "utf-8", language: str = "en", sources: Path | None = None
) -> CorpusCheck:
    """Read every part of the corpus, going on after each fault."""
    counts, faults = [], list[FileError]()
    with collected_repairs() as repairs, noting(faults):
        for part in find_parts(path, sources=sources, language=language):
            documents = distinct(read_part(part, faults, encoding=encoding, language=language), faults)
            counts.append(_count(part, documents))
    return CorpusCheck(counts, repairs, sorted(faults, key=lambda fault: (str(fault.path), fault.line or 0)))


def _count(part: Part, documents: Sequence[Document]) -> Counts:
    mentions = [(document.id, mention.hopper) for document in documents for mention in document.mentions]
    alone = sum(hopper is None for _, hopper in mentions)
    hoppers = alone + len({(name, hopper) for name, hopper in mentions if hopper is not None})
    return Counts(str(part.division), part.format, str(part), len(documents), len(mentions), hoppers)
