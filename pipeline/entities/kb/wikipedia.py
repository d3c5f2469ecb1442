"""Wikipedia's XML dumps: titles, redirects, anchors and text."""

import logging
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lxml import etree

from pipeline.entities.kb.rows import BATCH_BYTES, DISAMBIGUATION, REDIRECT, Batch, Rows
from pipeline.entities.kb.spelling import reference, title_of
from pipeline.entities.kb.wikitext import read_article
from pipeline.errors import FileError
from pipeline.languages import LANGUAGES
from pipeline.lexicons.streams import head, opened

_DISAMBIGUATION = re.compile(r"\{\{ *(?:disambig(?:uation)?|dab|hndis|geodis|desambiguación|消歧[义義]) *[|}]", re.I)
_PAGE, _END_OF_PAGE = b"<page>", b"</page>"
LARGEST_PAGE = 2**27

logger = logging.getLogger(__name__)


def batches(path: Path, *, texts: bool) -> Iterator[Batch]:
    """The file is cut between pages without being parsed, so that parsing can be shared out."""
    language, rest, line = _language(path), b"", 1
    with opened(path) as file:
        while block := file.read(BATCH_BYTES):
            pages, end, rest = (rest + block).rpartition(_END_OF_PAGE)
            if end:
                start = max(pages.find(_PAGE), 0)
                first_line = line + pages.count(b"\n", 0, start)
                yield partial(_read, path, first_line, pages[start:] + end, language, texts)
                line += pages.count(b"\n")
            elif len(rest) > LARGEST_PAGE:
                raise FileError(path, "has a page with no end. Take a pages-articles dump, which has no history.", line)
    if _PAGE in rest or not rest.rstrip().endswith(b"</mediawiki>"):
        problem = "is cut short: it does not end with </mediawiki>. Copy or download it again."
        raise FileError(path, problem, line + rest.count(b"\n"))


def _language(path: Path) -> str:
    """As the file's name says, or else its header."""
    named = re.match(r"([a-z]{2,3})wiki", path.name.lower())
    start = head(path).decode(errors="replace")
    declared = re.search(r"<dbname>([a-z]+)wiki<", start) or re.search(r'xml:lang="([a-z]+)', start)
    if not (found := named or declared):
        raise FileError(path, 'does not say its language. Begin its name with "enwiki", "eswiki" or "zhwiki".')
    if found[1] not in LANGUAGES:
        raise FileError(path, f'is of the Wikipedia "{found[1]}", but Sluice reads {", ".join(LANGUAGES)}.')
    if declared and declared[1] != found[1]:
        logger.warning('%s is read as "%s" for its name, though its header says "%s".', path, found[1], declared[1])
    return found[1]


def _read(path: Path, line: int, pages: bytes, language: str, texts: bool) -> Rows:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        root = etree.fromstring(b"<pages>" + pages + b"</pages>", parser)
    except etree.XMLSyntaxError as error:
        problem = f"is damaged: {error.msg.partition(', line ')[0].partition(' line ')[0]}. Copy or download it again."
        raise FileError(path, problem, line + (error.lineno or 1) - 1) from None
    rows = Rows()
    for page in root.iterfind("page"):
        title = title_of(page.findtext("title", ""))
        if not title or page.findtext("ns", "0") != "0":
            rows.passed_over["pages that are not articles"] += 1
        elif (redirect := page.find("redirect")) is not None:
            target = reference(redirect.get("title", "").partition("#")[0])
            rows.redirects.append((language, reference(title), target))
            rows.name(language, title, (language, target), REDIRECT)
        else:
            markup = page.findtext("revision[last()]/text", "")
            rows.pages.append((language, reference(title), title))
            if _DISAMBIGUATION.search(markup):
                rows.classes.append((language, reference(title), DISAMBIGUATION))
            read_article(rows, language, markup, texts=texts)
    return rows
