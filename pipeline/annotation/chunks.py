"""A document's prose as the clean, bounded pieces that a parser reads, with the way back to raw offsets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.corpus.document import Document
from pipeline.corpus.markup import passages

MAX_CHUNK = 20_000  # characters. A longer passage is cut where a sentence seems to end, and nothing is lost
MAX_WORD = 2_000  # characters. spaCy's tokenizer is quadratic in a run of punctuation
_CUTS = [re.compile(f".*{cut}", re.DOTALL) for cut in (r"[.!?。][\"'”’)]?\s", "[。！？][”’」』）]?", r"\s")]
_WORD = re.compile(rf"\S{{1,{MAX_WORD}}}+(?!\S)|\S{{1,{MAX_WORD - 1}}}[。！？；，]|\S{{1,{MAX_WORD}}}")


class Chunk(NamedTuple):
    doc_id: str
    text: str  # words with single spaces between them, since the parser takes other white space for tokens
    offsets: np.ndarray  # of each character in the raw source


def chunks(document: Document) -> Iterator[Chunk]:
    for offset, passage in passages(document):
        begin = 0
        while begin < len(passage):
            end = _cut(passage, begin)
            if words := list(_WORD.finditer(passage, begin, end)):
                widths = np.array([len(word[0]) + 1 for word in words])
                shifts = np.array([word.start() for word in words]) - (np.cumsum(widths) - widths)
                offsets = offset + np.arange(widths.sum()) + np.repeat(shifts, widths)
                yield Chunk(document.id, " ".join(word[0] for word in words), offsets)
            begin = end


def _cut(passage: str, begin: int) -> int:
    limit = begin + MAX_CHUNK
    if limit >= len(passage):
        return len(passage)
    return next((match.end() for cut in _CUTS if (match := cut.match(passage, begin, limit))), limit)
