"""The forms under which names and titles are stored. They are part of the format, so a change needs a new one."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

from pipeline.corpus.scripts import HAN

WIKIDATA_ID = re.compile(r"Q[1-9]\d*")
LONGEST_TITLE = 255  # on Wikipedia
_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_QUALIFIED = re.compile(r"(.+?)(?: ?[(（](.+)[)）]|, (.+))")
_PROJECT_PAGE = re.compile(
    "(?:Special|Wikipedia|Category|Template|Portal|File|Image|Help|Module|MediaWiki|User|Talk|Draft):[^ ]"
)


class _ByCharacter(dict[int, str]):
    """A table for `str.translate` that fills itself. No character's result depends on its neighbours."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self.convert = convert

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self.convert(chr(code)))


@cache
def _to_simplified() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def _simplified(character: str) -> str:
    return _to_simplified().convert(character) if re.match(f"[{HAN}]", character) else character


def _folded(character: str) -> str:
    return "".join(_simplified(part) for part in unicodedata.normalize("NFKD", character).casefold() if part.isalnum())


_SIMPLIFIED, _FOLDED = _ByCharacter(_simplified), _ByCharacter(_folded)


def key_of(name: str) -> str:
    """Without case, accents, spaces or punctuation, in simplified Chinese. So it is the same however it is split."""
    return name.translate(_FOLDED)


def words_of(text: str) -> list[str]:
    """The keys of its words, where each Chinese character is one."""
    return [key for word in _WORD.findall(text) if (key := word.translate(_FOLDED))]


def title_of(written: str) -> str:
    return " ".join(written.replace("_", " ").split())


def reference(title: str) -> str:
    """What all links to one page have in common: Wikipedia ignores the case of the first letter, and the script."""
    title = title_of(title if title.isascii() else unicodedata.normalize("NFC", title).translate(_SIMPLIFIED))
    return title[:1].upper() + title[1:]


def split_title(title: str) -> tuple[str, str]:
    """The name and the qualifier of `Mercury (planet)` or `Paris, Texas`."""
    found = _QUALIFIED.fullmatch(title) if len(title) <= LONGEST_TITLE else None
    return (found[1], found[2] or found[3]) if found else (title, "")


def last_name(title: str) -> str:
    """The last part of what looks like a person's name, or nothing."""
    parts = re.split("[ ·‧・]", split_title(title)[0])
    return parts[-1] if 2 <= len(parts) <= 4 and not (parts[0].islower() or parts[-1].islower()) else ""


def is_project_page(title: str) -> bool:
    return bool(_PROJECT_PAGE.match(title))
