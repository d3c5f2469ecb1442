"""A built knowledge base, which is read from disk as it is asked."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.entities.kb.entry_types import type_of
from pipeline.entities.kb.rows import DISAMBIGUATION
from pipeline.entities.kb.spelling import reference, title_of
from pipeline.errors import FileError
from pipeline.runtime.stage import Files

FORMAT = 1
MANIFEST, INDEX = "kb.json", "index.sqlite"
LINK_FORMS = ("title", "wikidata", "freebase")
REMEMBERED = 2**16  # answers of each kind
MOST_SENSES, MOST_SCANNED = 30, 300
_COLUMNS = "id, en, es, zh, languages, wikidata, freebase, classes, uses"
_REBUILD = "Build it again with `sluice entities kb`."


class Entry(NamedTuple):
    id: int
    titles: dict[str, str]  # by language
    languages: int  # how many other Wikipedias have it
    wikidata: str | None
    freebase: str | None
    classes: tuple[str, ...]
    uses: int  # how many links lead to it
    type: str

    def link(self, form: str) -> str:
        """Its id of that form, or else its English title."""
        return {"wikidata": self.wikidata, "freebase": self.freebase}.get(form) or self.titles["en"].replace(" ", "_")


class Sense(NamedTuple):
    """An entry that a name may stand for."""

    entry: Entry
    how: int  # the bits of `rows`
    count: int  # type: ignore[assignment]  # of anchors, and 1 for being its title, its redirect or its alias


def kb_input(folder: Path) -> Files:
    """As a stage's input. The manifest holds the digest of the index, which so need not be read."""
    read_manifest(folder)
    return Files(folder, [folder / MANIFEST])


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise FileError(folder, f"is not a knowledge base: it has no {MANIFEST}. Build one with `sluice entities kb`.")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            problem = f"has format {manifest['format']!r}, and this Sluice reads format {FORMAT}. Upgrade Sluice."
            raise FileError(folder, problem)
        if not (folder / INDEX).is_file() or (folder / INDEX).stat().st_size != manifest["bytes"]:
            raise FileError(folder / INDEX, f"is missing or cut short. Copy it again. Or: {_REBUILD}")
        if not isinstance(manifest["digest"], str) or manifest.get("links", "title") not in LINK_FORMS:
            raise ValueError
    except (ValueError, LookupError, TypeError, RecursionError):
        raise FileError(folder / MANIFEST, f"is damaged. {_REBUILD}") from None
    return manifest


class KnowledgeBase:
    def __init__(self, database: sqlite3.Connection, folder: Path, links: str = "title") -> None:
        self.database, self.folder, self.links = database, folder, links
        self.senses = lru_cache(REMEMBERED)(self._senses)
        self.next_key = lru_cache(REMEMBERED)(self._next_key)

    @classmethod
    def open(cls, folder: Path) -> KnowledgeBase:
        links = read_manifest(folder).get("links", "title")
        address = f"{(folder / INDEX).absolute().as_uri()}?mode=ro&immutable=1"
        return cls(sqlite3.connect(address, uri=True, check_same_thread=False), folder, links)

    def query(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.database.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise FileError(self.folder / INDEX, f"is damaged: {error}. {_REBUILD}") from None

    def find(self, link: str) -> Entry | None:
        """By English title or either id."""
        sql = f"SELECT {_COLUMNS} FROM entries WHERE en IN (?1, ?2) OR wikidata = ?3 OR freebase = ?3 ORDER BY en != ?1"
        return next(map(_entry, self.query(sql, title_of(link), reference(link), link)), None)

    def _senses(self, language: str, key: str) -> list[Sense]:
        """The likeliest first."""
        return self._best("names WHERE language = ? AND key = ?", MOST_SENSES, language, key)

    def completions(self, language: str, key: str, most: int) -> list[Sense]:
        """Those of the longer names that begin so."""
        rows = f"names WHERE language = ?1 AND key > ?2 AND key < ?2 || char(1114111) LIMIT {MOST_SCANNED}"
        return self._best(rows, most, language, key)

    def _best(self, rows: str, most: int, *values: str) -> list[Sense]:
        sql = f"""SELECT how, count, {_COLUMNS} FROM (SELECT * FROM {rows}) CROSS JOIN entries ON id = entry
            WHERE NOT instr(classes, '{DISAMBIGUATION}')
            ORDER BY (count + 0.5) * (languages + 1) DESC, id LIMIT {most}"""
        return [Sense(_entry(row[2:]), *row[:2]) for row in self.query(sql, *values)]

    def _next_key(self, language: str, key: str) -> str:
        """The first stored key from this one on."""
        found = self.query("SELECT key FROM names WHERE language = ? AND key >= ? LIMIT 1", language, key)
        return found[0][0] if found else ""

    def count_of(self, language: str, entry: Entry) -> int:
        """Over all its names in the language."""
        sql = "SELECT total(count) FROM names WHERE entry = ? AND language = ? AND count > 0"
        return int(self.query(sql, entry.id, language)[0][0])

    def names_in(self, language: str, keys: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Each run of tokens that spells a name: where it begins and ends, and its key."""
        for begin, key in enumerate(keys):
            end = begin + 1
            while key and (following := self.next_key(language, key)).startswith(key):
                if following == key and keys[end - 1]:
                    yield begin, end, key
                if end == len(keys):
                    break
                key, end = key + keys[end], end + 1


def _entry(row: Sequence[Any]) -> Entry:
    number, en, es, zh, languages, wikidata, freebase, listed, uses = row
    titles = {language: title for language, title in (("en", en), ("es", es), ("zh", zh)) if title}
    classes = tuple(listed.split("\t")) if listed else ()
    return Entry(number, titles, languages, wikidata, freebase, classes, uses, type_of(en or "", classes))
