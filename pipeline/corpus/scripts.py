"""Noticing documents that are plainly not in the language that they are read in."""

import logging
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.markup import passages
from pipeline.errors import FileError
from pipeline.languages import LANGUAGES, spelled

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
LATIN = "A-Za-zªºÀ-ÖØ-öø-\u024f\u1e00-\u1eff\ufb00-\ufb06Ａ-Ｚａ-ｚ"
LETTERS_IN_HAN = 3  # a Chinese character says about as much as so many letters
MIN_LETTERS, MIN_SHARE = 30, 0.1  # a shorter text passes, and so does one with this share in its language's script
MAX_NAMED = 20

_OTHER = "another script"
_RUNS = {
    "Latin letters": re.compile(f"[{LATIN}]+"),
    "Chinese characters": re.compile(f"[{HAN}]+"),
    _OTHER: re.compile(rf"[^\W\d_{LATIN}{HAN}]+"),
}
_ASCII = bytes(range(128))
_NOT_LATIN = re.compile(rf"[^\W\d_{LATIN}]")
_SCRIPT_OF = {"en": "Latin letters", "es": "Latin letters", "zh": "Chinese characters"}

logger = logging.getLogger(__name__)


class Strays:
    """Counts the documents that are not in a language, and remembers the first few."""

    def __init__(self, language: str) -> None:
        self.language, self._texts, self._count = language, 0, 0
        self._first: list[tuple[str, str, list[str]]] = []

    def note(self, document: Document) -> None:
        self._texts += bool(document.text.strip())
        if found := _misfit(document, self.language):
            self._count += 1
            self._first += [(document.id, *found)] if len(self._first) <= MAX_NAMED else []

    def judge(self, path: Path) -> None:
        """A few strays get a warning; half of the documents or more, and the input is refused."""
        if not self._first:
            return
        (name, evidence, likely), *others = self._first
        problem = f'the document "{name}" {evidence}, but the language is {spelled(self.language)}.'
        if names := ", ".join(f'"{name}"' for name, _, _ in others):
            unnamed = self._count - len(self._first)
            problem += f" Nor do these fit: {names}{f' and {unnamed} more' if unnamed else ''}."
        fix = f"Read such text with --language {' or '.join(likely)}." if likely else "Sluice cannot read such text."
        if 2 * self._count >= self._texts:
            raise FileError(path, f"{problem} {fix}")
        logger.warning("%s: %s Expect no sound results there. %s", path, problem, fix)


def checked_as(language: str, documents: Iterable[Document], path: Path) -> list[Document]:
    """The documents in this language, once their `Strays` have been judged."""
    documents, strays = list(documents), Strays(language)
    for document in documents:
        strays.note(document)
    strays.judge(path)
    return [replace(document, language=language) for document in documents]


def _misfit(document: Document, language: str) -> tuple[str, list[str]] | None:
    """What speaks against the language, and the languages that would fit."""
    if document.language in LANGUAGES.keys() - {language, "en"}:  # files say "en" when their writer was not told
        return f"is marked as {spelled(document.language)}", [document.language]
    if language != "zh" and not _NOT_LATIN.search(_beyond_ascii(document.text)):
        return None
    prose = " ".join(passage for _, passage in passages(document))
    letters = {script: sum(map(len, runs.findall(prose))) for script, runs in _RUNS.items()}
    letters[_SCRIPT_OF["zh"]] *= LETTERS_IN_HAN
    if (total := sum(letters.values())) < MIN_LETTERS or letters[_SCRIPT_OF[language]] >= MIN_SHARE * total:
        return None
    script = max(letters, key=letters.__getitem__)
    return f"is written in {script}", [code for code in LANGUAGES if _SCRIPT_OF[code] == script]


def _beyond_ascii(text: str) -> str:
    """Many times as quick to search as the text."""
    return "" if text.isascii() else text.encode(errors="replace").translate(None, _ASCII).decode()
