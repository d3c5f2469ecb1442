"""The prose of a source, with LDC's markup hidden and every character left at its offset."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from pipeline.corpus.document import Document, Span
from pipeline.corpus.lines import paragraphs, unwrap

METADATA_TAGS = {"docid", "doctype", "datetime", "date_time", "endtime", "author", "poster", "postdate", "speaker"}
BLOCK_TAGS = {"doc", "body", "headline", "dateline", "keyword", "subject", "text", "p", "br", "turn", "post", "quote"}

_BARRIER = "\0"  # overwrites whatever no passage may cross
_BETWEEN_BARRIERS = re.compile(r"[^\0]+")
_OPENING = re.compile(
    r"""\s*+ (?:<[?!][^<>]*+>\s*+)*+            # an XML declaration, a doctype or a comment
    <(?:doc|post|headline|quote)
    (?: \s++[\w:]++\s*+=                        # with an attribute,
      | \s*+>(?:[ \t]*+[\r\n<]|[^<]*+</) )      # or alone on its line, or closed""",
    re.IGNORECASE | re.VERBOSE,
)
_FORUM_TAG = re.compile(r"<(?:post|quote)[\s>]", re.IGNORECASE)
_QUOTE_TAG = re.compile(r"<(?P<closing>/)?quote(?:\s[^<>]*+)?(?<!/)>", re.IGNORECASE)
_MARKUP = re.compile(
    rf"""(?P<metadata> <(?:{"|".join(sorted(METADATA_TAGS))})(?:\s[^<>]*+)?(?<!/)>[^<]*+ )
    | </?(?P<tag>[a-z][\w:-]*+)[^<>]*+>
    | <[?!][^<>]*+>
    | </?(?:[a-z][^<>\r\n]*+)?\s*+\Z            # a last tag that was cut off
    | (?P<escape> &\#?\w{{1,32}}; )""",
    re.IGNORECASE | re.VERBOSE,
)


def is_markup(text: str) -> bool:
    """Whether this is an LDC source. Only its opening decides, so tags quoted in plain text do not."""
    return _OPENING.match(text) is not None


def genre_of(text: str) -> str:
    return "forum" if is_markup(text) and _FORUM_TAG.search(text) else "newswire"


def quotes(text: str) -> Iterator[Span]:
    """The outermost quotes of a forum, tags included. One that is never closed runs to the end."""
    begin, depth = 0, 0
    for tag in _QUOTE_TAG.finditer(text):
        if not tag["closing"]:
            begin, depth = begin if depth else tag.start(), depth + 1
        elif depth and not (depth := depth - 1):
            yield begin, tag.end()
    if depth:
        yield begin, len(text)


def passages(document: Document) -> Iterator[tuple[int, str]]:
    """The stretches of prose that no sentence crosses, each with its offset in the raw source.

    A passage is as long as the source that it covers. It keeps the line breaks that only wrap it.
    """
    marked_up = is_markup(document.text)
    prose = _MARKUP.sub(_overwrite, document.text) if marked_up else document.text
    prose = _hide(prose, document.unannotated)
    always_wrapped = marked_up and genre_of(document.text) == "newswire"
    split = _whole_paragraphs if always_wrapped else unwrap
    for block in _BETWEEN_BARRIERS.finditer(prose):
        for begin, end in split(prose, block.start(), block.end()):
            yield begin, prose[begin:end]


def _whole_paragraphs(text: str, begin: int, end: int) -> Iterator[Span]:
    return ((lines[0][0], lines[-1][1]) for lines in paragraphs(text, begin, end))


def _overwrite(markup: re.Match[str]) -> str:
    """As many characters as the markup has, to stand in its place."""
    width = len(markup[0])
    if markup["escape"]:
        character = unescape(markup[0])
        return character.strip().ljust(width) if len(character) == 1 else markup[0]
    inline = markup["tag"] and markup["tag"].lower() not in BLOCK_TAGS
    return (" " if inline else _BARRIER) * width


def _hide(text: str, regions: Iterable[Span]) -> str:
    pieces, done = [], 0
    for begin, end in sorted(regions):
        begin, end = max(begin, done), min(end, len(text))
        if begin < end:
            pieces += [text[done:begin], _BARRIER * (end - begin)]
            done = end
    return "".join([*pieces, text[done:]])
