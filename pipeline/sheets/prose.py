"""A document's words as a cell shows them, and the way back from a cell to offsets."""

import re
from functools import cached_property

from pipeline.corpus.document import Document, Span
from pipeline.corpus.markup import passages
from pipeline.corpus.scripts import HAN

_SPELLINGS = {"'": "'‘’", '"': '"“”„', "-": "-–—"}  # a spreadsheet changes these as they are typed
_PATTERNS = {mark: f"[{marks}]" for marks in _SPELLINGS.values() for mark in marks}
_PATTERNS["?"] = r"\S"  # what saving in a code page leaves of a character that it lacks
_LETTER = rf"[^\W_{HAN}]"
_WORD_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"


class Prose:
    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def text(self) -> str:
        """The source with spaces in place of its markup."""
        pieces, done = [], 0
        for begin, passage in passages(self.document):
            pieces += [" " * (begin - done), passage]
            done = begin + len(passage)
        return "".join(pieces)

    def cell(self, span: Span) -> str:
        """The words of a span on one line."""
        return " ".join(self.text[slice(*span)].split())

    def reads(self, span: Span, cell: str) -> bool:
        return _pattern(cell).fullmatch(self.cell(span)) is not None

    def find(self, cell: str) -> list[Span]:
        """Wherever these whole words stand, whatever their letter case and spacing."""
        return [found.span() for found in _pattern(cell).finditer(self.text)]


def _pattern(cell: str) -> re.Pattern[str]:
    characters = r"\s*".join(_PATTERNS.get(each) or re.escape(each) for each in "".join(cell.split()))
    return re.compile(f"{_WORD_EDGE}{characters}{_WORD_EDGE}", re.IGNORECASE)
