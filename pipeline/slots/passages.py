"""A source as clean sentences, with the way from raw offsets into them. Nothing is parsed here."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from html import unescape

from pipeline.corpus.document import Document, Span
from pipeline.corpus.markup import passages

BREAK = "\n\n"  # between paragraphs, and where sentences are left out

_RULE, _INVISIBLE = r"\-=*_~#+|", r"\x00-\x08\x0e-\x1b\x7f\u200b\ufeff"
# The patterns that scan whole documents open with one set of characters, which `re` skips to quickly.
_FORMATTING = re.compile(f"[{_RULE}{_INVISIBLE}](?:(?<=[{_INVISIBLE}])|[{_RULE}]{{2,}})")
_SINGLY_SPACED = re.compile(r"\S++(?:\s\S++)*+")
_ESCAPE = re.compile(r"&#?\w{1,32};")
_ABBREVIATIONS = "Mr Mrs Ms Dr Prof Rev Hon Gen Col Lt Sgt Capt Gov Sen Rep St Mt Jr Sr Co Corp Inc Ltd Bros No vs"
_MONTHS = "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec"
_NOT_AFTER = "".join(rf"(?<!\b{word}\.)" for word in (r"[^\W\d]", *_ABBREVIATIONS.split(), *_MONTHS.split()))
_SENTENCE_GAP = re.compile(rf"[.!?\n](?:(?<=\n)\n|(?<!\n)(?=\W){_NOT_AFTER}[\"'”’)\]]* (?![a-z,;(]))")
_LOOSE = str.maketrans("İ‘’“”–—", "i''\"\"--")  # İ is the one letter whose lower case is longer


class CleanText:
    """The prose of a document, less markup and rules of dashes, with escapes resolved and single spaces."""

    def __init__(self, document: Document) -> None:
        self._raw, self._clean, self._lengths = [0], [0], [0]  # of each stretch that was copied whole
        pieces, size, done = list[str](), 0, 0
        for offset, passage in passages(document):
            for number, stretch in enumerate(_SINGLY_SPACED.finditer(_FORMATTING.sub(_blank, passage))):
                begin = offset + stretch.start()
                gap = BREAK if not number else "" if _ESCAPE.fullmatch(document.text, done - 1, begin) else " "
                pieces.append((gap if pieces else "") + " ".join(stretch[0].split()))
                size, done = size + len(pieces[-1]), offset + stretch.end()
                self._raw.append(begin)
                self._clean.append(size - len(stretch[0]))
                self._lengths.append(len(stretch[0]))
        self.text = "".join(pieces)
        self._starts = [0, *(gap.end() for gap in _SENTENCE_GAP.finditer(self.text)), len(self.text)]

    def span(self, begin: int, end: int) -> Span:
        """What is left of a span of the raw source, which may be nothing."""
        begin, end = self._place(begin), self._place(end)
        covered = self.text[begin:end]
        return end - len(covered.lstrip()), end - len(covered.lstrip()) + len(covered.strip())

    def sentences(self, span: Span, margin: int = 0) -> range:
        """The numbers of the sentences that a span touches, and of `margin` more on either side."""
        count = len(self._starts) - 1
        first, last = (
            bisect_right(self._starts, place, hi=count) - 1 for place in (span[0], max(span[0], span[1] - 1))
        )
        return range(max(first - margin, 0), min(last + margin + 1, count))

    def matches(self, name: str, *, exact: bool) -> Iterator[Span]:
        """Wherever a name stands, if only as part of a word. Unless `exact`, in any case and with any quotes."""
        text = self.text if exact else self._loose
        for spelling in dict.fromkeys([name, _ESCAPE.sub(lambda escape: unescape(escape[0]), name)]):
            words = " ".join(_FORMATTING.sub(" ", spelling).split())
            words, begin = words if exact else _loosen(words), -1
            while words and (begin := text.find(words, begin + 1)) >= 0:
                yield begin, begin + len(words)

    def is_whole(self, span: Span) -> bool:
        """Whether it cuts no word in two."""
        return not any(0 < edge < len(self.text) and self.text[edge - 1 : edge + 1].isalnum() for edge in span)

    def excerpt(self, sentences: Iterable[int], *spans: Span) -> tuple[str, list[Span]]:
        """These sentences, in rising order, as a text of their own, and where the spans lie in it."""
        text, shifts, previous = "", {}, None
        for number in sentences:
            if text and number - 1 != previous:
                text = text.rstrip() + BREAK
            shifts[number], previous = len(text) - self._starts[number], number
            text += self.text[self._starts[number] : self._starts[number + 1]]
        moved = [(span, shifts[self.sentences(span)[0]]) for span in spans]
        return text.rstrip(), [(begin + shift, end + shift) for (begin, end), shift in moved]

    @cached_property
    def _loose(self) -> str:
        return _loosen(self.text)

    def _place(self, offset: int) -> int:
        stretch = bisect_right(self._raw, offset) - 1
        return self._clean[stretch] + min(offset - self._raw[stretch], self._lengths[stretch])


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _loosen(text: str) -> str:
    return text.translate(_LOOSE).lower()
