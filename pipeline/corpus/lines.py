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


def unwrap(text: str, begin: int, end: int) -> Iterator[Span]:
    """The lines of `text[begin:end]`, with those joined that were evidently wrapped in mid-sentence."""
    runs = list(paragraphs(text, begin, end))
    full_lines = {line for run in runs for line in _full_lines(text, run)}
    if len(full_lines) < 2:  # one alone may be a headline that happens to be the longest line
        full_lines.clear()
    for run in runs:
        start = run[0][0]
        for line, following in pairwise(run):
            if line not in full_lines and not _runs_on(text[slice(*line)], text[slice(*following)]):
                yield start, line[1]
                start = following[0]
        yield start, run[-1][1]


def _full_lines(text: str, paragraph: list[Span]) -> Iterator[Span]:
    """The lines that stop in mid-sentence because the next word would have passed the margin."""
    margin = max(end - begin for begin, end in paragraph)
    if margin in WRAP_WIDTHS and _ends_sentence(text[slice(*paragraph[-1])]):
        for span, following in pairwise(paragraph):
            line = text[slice(*span)]
            if not _ends_sentence(line) and len(line) + 1 + len(_first_word(text[slice(*following)])) > margin:
                yield span


def _runs_on(line: str, following: str) -> bool:
    word = _first_word(following)
    return line.endswith(_COMMAS) or (word[0].islower() and word.islower() and not _ends_sentence(line))


def _first_word(line: str) -> str:
    return line[:LONGEST_WORD].split()[0]


def _ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS + " ").endswith(_SENTENCE_ENDS)
