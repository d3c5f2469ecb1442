"""What every kind of source is read into, a batch at a time."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from pipeline.entities.kb.spelling import key_of

# How a name belongs to an entry. These bits are stored.
TITLE, SHORT_TITLE, REDIRECT, ALIAS, ANCHOR, LAST_NAME = 1, 2, 4, 8, 16, 32
ITEM = "item"  # stands where a title's language would, for a Wikidata id
DISAMBIGUATION = "disambiguation page"
BATCH_BYTES = 2**21


@dataclass
class Rows:
    """A page is a language and a `reference` to a title in it, or `ITEM` and an id."""

    titles: list[tuple] = field(default_factory=list)  # en, es, zh, other languages, Wikidata id, Freebase id
    pages: list[tuple[str, str, str]] = field(default_factory=list)  # page, title
    redirects: list[tuple[str, str, str]] = field(default_factory=list)  # page, the reference that it leads to
    names: Counter[tuple[str, str, str, str, int]] = field(default_factory=Counter)  # language, key, page, how
    classes: list[tuple[str, str, str]] = field(default_factory=list)  # page, class
    texts: list[tuple[str, str]] = field(default_factory=list)  # language, terms between tabs
    passed_over: Counter[str] = field(default_factory=Counter)

    def name(self, language: str, name: str, page: tuple[str, str], how: int, count: int = 1) -> None:
        if key := key_of(name):
            self.names[language, key, *page, how] += count


Batch: TypeAlias = Callable[[], Rows]
"""A piece of a source, which any process can parse."""
