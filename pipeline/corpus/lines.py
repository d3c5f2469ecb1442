"""Paragraphs and lines, and whether a line break ends a passage or only wraps it."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from pipeline.corpus.document import Span

WRAP_WIDTHS = range(40, 101)  # the margins at which editors and mail programs wrap
LONGEST_WORD = 15  # so that a line of a script without spaces does not count as one word

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")  # not str.splitlines: U+0085 is stray punctuation in forum text
_SENTENCE_ENDS = tuple(".!?:…。！？：")
_CLOSERS = "\"')]”’»」』）"
_COMMAS = tuple(",，、")


def paragraphs(text: str, begin: int, end: int) -> Iterator[list[Span]]:
    """The lines of each run between blank lines in `text[begin:end]`, less the white space around them."""
    for has_text, lines in groupby(_LINE.finditer(text, begin, end), key=lambda line: bool(line[1].strip())):
        if has_text:
            yield [(line.end(1) - len(line[1].lstrip()), line.start() + len(line[1].rstrip())) for line in lines]


def unwrap(text: str, paragraph: list[Span]) -> Iterator[Span]:
    """The paragraph's lines, with those joined that were evidently wrapped in mid-sentence."""
    lines = [text[begin:end] for begin, end in paragraph]
    width = max(map(len, lines))
    margin = width if width in WRAP_WIDTHS and _ends_sentence(lines[-1]) else None
    begin = paragraph[0][0]
    for index, (line, following) in enumerate(pairwise(lines)):
        if not _is_wrapped(line, following, margin):
            yield begin, paragraph[index][1]
            begin = paragraph[index + 1][0]
    yield begin, paragraph[-1][1]


def _is_wrapped(line: str, following: str, margin: int | None) -> bool:
    if _ends_sentence(line):
        return False
    word = following[:LONGEST_WORD].split()[0]
    word_did_not_fit = margin is not None and len(line) + 1 + len(word) > margin
    return word_did_not_fit or line.endswith(_COMMAS) or (word[0].isalpha() and word.islower())


def _ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS + " ").endswith(_SENTENCE_ENDS)
