"""PropBank's bracketed columns, as running text with propositions at character offsets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.document import Document, Span
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

WORD, TAG, ROLESET, FIRST_PREDICATE = 3, 4, 7, 8
VERB_PARTS = ("V", "C-V")
CLOSING_TAGS, OPENING_TAGS = (",", ".", "''", "-RRB-", "POS", "HYPH"), ("``", "-LRB-", "$", "HYPH")
_CLITIC = re.compile(r"n['’]t|['’](s|m|d|re|ve|ll)|[:;%]", re.IGNORECASE)
_BRACKET = re.compile(r"(?:\(([\w-]+))?\*(\))?")

Rows = list[tuple[int, list[str]]]
"""The lines of a sentence: each one's number and cells."""


class Proposition(NamedTuple):
    doc_id: str
    offset: int  # of the predicate's first character
    roleset: str
    arguments: list[tuple[str, Span]]


def read_propbank(path: Path) -> tuple[list[Document], list[Proposition]]:
    """Each sentence becomes a paragraph, spaced as people write, so that it is tokenised like any other text."""
    texts: defaultdict[str, StringIO] = defaultdict(StringIO)
    propositions = []
    for rows in _sentences(path):
        doc_id = rows[0][1][0]
        sentence, spans = _spaced(rows, texts[doc_id].tell())
        texts[doc_id].write(f"{sentence}\n\n")
        predicates = [
            (span[0], row[ROLESET]) for span, (_, row) in zip(spans, rows, strict=True) if row[ROLESET] != "-"
        ]
        for column, (offset, roleset) in enumerate(predicates, FIRST_PREDICATE):
            propositions.append(Proposition(doc_id, offset, roleset, list(_arguments(path, rows, column, spans))))
    if not propositions:
        raise FileError(path, "has no predicates. Is it the right file?")
    return [Document(doc_id, text.getvalue()) for doc_id, text in texts.items()], propositions


def _sentences(path: Path) -> Iterator[Rows]:
    lines = read_text(path).split("\n")
    for is_sentence, group in groupby(enumerate(lines, 1), lambda line: bool(line[1].strip())):
        if is_sentence:
            rows = [(number, line.split()) for number, line in group]
            for number, row in rows:
                if len(row) < FIRST_PREDICATE:
                    raise FileError(path, f"has {len(row)} columns, not {FIRST_PREDICATE} or more.", number)
            yield rows


def _spaced(rows: Rows, start: int) -> tuple[str, list[Span]]:
    text, spans, is_joined = "", [], True
    for _, row in rows:
        is_joined |= row[TAG] in CLOSING_TAGS or bool(_CLITIC.fullmatch(row[WORD]))
        text += row[WORD] if is_joined else f" {row[WORD]}"
        spans.append((start + len(text) - len(row[WORD]), start + len(text)))
        is_joined = row[TAG] in OPENING_TAGS
    return text, spans


def _arguments(path: Path, rows: Rows, column: int, spans: list[Span]) -> Iterator[tuple[str, Span]]:
    role, start = "", 0
    for (number, row), (begin, end) in zip(rows, spans, strict=True):
        bracket = _BRACKET.fullmatch(row[column]) if column < len(row) else None
        if not bracket or (bracket[2] and not (role or bracket[1])):
            raise FileError(path, f"column {column + 1} needs a predicate's brackets, such as (ARG0* or *).", number)
        if bracket[1]:
            role, start = bracket[1], begin
        if bracket[2]:
            if role not in VERB_PARTS:
                yield role, (start, end)
            role = ""
