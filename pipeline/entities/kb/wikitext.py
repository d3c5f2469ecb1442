"""The links and the words of Wikipedia's markup."""

import re

from pipeline.corpus.escapes import unescape
from pipeline.entities.kb.rows import ANCHOR, Rows
from pipeline.entities.kb.spelling import reference, words_of

LINK_MARK = "["  # begins a term that is a title, as no word does
UNLINKED = "?"  # the first term of a passage whose titles are still to be found

_LINK = re.compile(r"\[\[([^\[\]|#{}\n]+)(?:#[^\[\]|]*)?(?:\|([^\[\]]*))?\]\]([a-zñáéíóú]*)")
_OTHER_SPACE = re.compile(r":|[^ :]+:[^ ]")  # as in `File:Map.png` and `de:Berlin`, but not `Alien: Covenant`
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(nowiki|math|syntaxhighlight)[ >].*?(?:</\1>|\Z)", re.DOTALL)
_INNERMOST = re.compile(r"\{[{|][^{}]*+\}\}?|\{[^{}]*+\}")
_NO_PROSE = re.compile(r"<ref[^<>]*(?<!/)>[^<]*+</ref>|<[^<>]*>|https?://\S+")
DEEPEST_TEMPLATE = 8


def read_article(rows: Rows, language: str, markup: str, *, texts: bool) -> None:
    """Count all its anchors, and keep its prose with each link's title in the place of the anchor."""
    markup = _HIDDEN.sub(" ", markup)
    for target, anchor, ending in _LINK.findall(markup):
        if not _OTHER_SPACE.match(target):
            rows.name(language, (anchor or target) + ending, (language, reference(target)), ANCHOR)
    if texts:
        for _ in range(DEEPEST_TEMPLATE):
            markup = _INNERMOST.sub(" ", markup)
        for paragraph in unescape(_NO_PROSE.sub(" ", markup)).split("\n"):
            if len(terms := _terms(paragraph)) > 1:
                rows.texts.append((language, "\t".join(terms)))


def read_passage(rows: Rows, language: str, text: str, *, texts: bool) -> None:
    if _LINK.search(text):
        read_article(rows, language, text, texts=texts)
    elif texts:
        rows.texts.append((language, "\t".join([UNLINKED, *words_of(text)])))


def _terms(paragraph: str) -> list[str]:
    terms, at = [], 0
    for link in _LINK.finditer(paragraph):
        terms += words_of(paragraph[at : link.start()])
        if not _OTHER_SPACE.match(link[1]):
            terms.append(LINK_MARK + reference(link[1]))
        at = link.end()
    return terms + words_of(paragraph[at:])
