"""Rows from all sources, staged on disk and joined into the index by SQLite, whose sorts need little memory."""

import sqlite3
from collections import Counter
from pathlib import Path

from pipeline.entities.kb.rows import ALIAS, ANCHOR, DISAMBIGUATION, ITEM, LAST_NAME, SHORT_TITLE, TITLE, Rows
from pipeline.entities.kb.spelling import key_of, last_name, reference, split_title
from pipeline.languages import LANGUAGES

KNOWN_FROM = 5  # an entry with this many languages and links to it is also found by its last name
_COMMON_CLASSES = {  # so that these have a label even where a dump lacks their own items
    "Q5": "human",
    "Q515": "city",
    "Q6256": "country",
    "Q3624078": "sovereign state",
    "Q43229": "organization",
    "Q4830453": "business",
    "Q4167410": DISAMBIGUATION,
}

_SCHEMA = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -48000;
CREATE TABLE entries (
    id INTEGER PRIMARY KEY, en TEXT UNIQUE, es TEXT, zh TEXT, languages INTEGER DEFAULT 0, wikidata TEXT, freebase TEXT,
    classes TEXT DEFAULT '', uses INTEGER DEFAULT 0);
CREATE TABLE names (
    language TEXT, key TEXT, entry INTEGER, how INTEGER, count INTEGER, PRIMARY KEY (language, key, entry)
) WITHOUT ROWID;
CREATE TABLE vectors (language TEXT, term TEXT, idf REAL, vector BLOB);
CREATE UNIQUE INDEX vectors_by_term ON vectors (language, term);
CREATE TABLE projections (language TEXT PRIMARY KEY, own BLOB, english BLOB);
PRAGMA staged.journal_mode = OFF; PRAGMA staged.synchronous = OFF; PRAGMA staged.cache_size = -48000;
CREATE TABLE staged.titles (en, es, zh, languages, wikidata, freebase);
CREATE TABLE staged.pages (space, page, title);
CREATE TABLE staged.redirects (space, page, target);
CREATE TABLE staged.given (language, key, space, page, how, count);
CREATE TABLE staged.classes (space, page, class);
CREATE TABLE staged.targets (space, page, entry INTEGER, PRIMARY KEY (space, page)) WITHOUT ROWID;
CREATE TABLE staged.matches (item UNIQUE, entry INTEGER UNIQUE);
CREATE TABLE staged.labels (item PRIMARY KEY, label);
"""

_ENGLISH = f"""
INSERT INTO entries (en, es, zh, languages, wikidata, freebase)
    SELECT * FROM titles WHERE en NOT NULL ORDER BY en, rowid
ON CONFLICT (en) DO UPDATE SET
    es = coalesce(es, excluded.es), zh = coalesce(zh, excluded.zh), languages = max(languages, excluded.languages),
    wikidata = coalesce(wikidata, excluded.wikidata), freebase = coalesce(freebase, excluded.freebase);
INSERT OR IGNORE INTO entries (en) SELECT title FROM pages WHERE space = 'en' ORDER BY 1;
INSERT INTO entries (en, es, zh, languages, wikidata, freebase) SELECT DISTINCT * FROM titles WHERE en IS NULL;
INSERT OR IGNORE INTO targets SELECT 'en', reference(en), id FROM entries WHERE en NOT NULL;
INSERT OR IGNORE INTO targets SELECT '{ITEM}', wikidata, id FROM entries WHERE wikidata NOT NULL ORDER BY 2, 3;
"""

# An article that no source ties to an English one is an entry of its own.
_FOREIGN = """
INSERT OR IGNORE INTO targets
    SELECT '{0}', reference({0}), id FROM entries WHERE {0} NOT NULL ORDER BY 2, en IS NULL, languages DESC, id;
INSERT INTO entries ({0}) SELECT min(title) FROM pages
    WHERE space = '{0}' AND NOT EXISTS (SELECT 1 FROM targets t WHERE t.space = '{0}' AND t.page = pages.page)
    GROUP BY page;
INSERT OR IGNORE INTO targets SELECT '{0}', reference({0}), id FROM entries WHERE en IS NULL AND {0} NOT NULL;
"""

_REDIRECTS = """
INSERT OR IGNORE INTO targets
    SELECT r.space, r.page, entry FROM redirects r CROSS JOIN targets t ON t.space = r.space AND t.page = r.target;
"""

_ADDING = "ON CONFLICT DO UPDATE SET how = how | excluded.how, count = count + excluded.count;"
_TITLES = f"""
INSERT INTO names SELECT '{{0}}', key_of({{0}}), id, {TITLE}, 1 FROM entries WHERE {{0}} NOT NULL ORDER BY 2;
INSERT INTO names SELECT '{{0}}', short_key({{0}}), id, {SHORT_TITLE}, 1 FROM entries
    WHERE {{0}} GLOB '*[,(（]*' ORDER BY 2 {_ADDING}
"""

# An item that has names and no sitelink goes to the entry whose titles are its names in the most languages. Each
# is used once, and ties go to the better known entry and the older item. One short name, such as an acronym,
# is too little to go by.
_MATCHES = f"""
INSERT OR IGNORE INTO matches
    SELECT page, id FROM given g CROSS JOIN names n USING (language, key) CROSS JOIN entries ON id = entry
    WHERE space = '{ITEM}' AND wikidata IS NULL
        AND NOT EXISTS (SELECT 1 FROM targets t WHERE t.space = g.space AND t.page = g.page)
    GROUP BY page, id HAVING max(n.how & {TITLE} AND length(CAST(key AS BLOB)) > 4) OR count(DISTINCT language) > 1
    ORDER BY count(DISTINCT language) DESC, max(n.how & {TITLE}) DESC, languages DESC, length(page), page, id;
UPDATE entries SET wikidata = item FROM matches WHERE entry = id;
INSERT INTO targets SELECT '{ITEM}', item, entry FROM matches;
"""

_NAMES_AND_CLASSES = f"""
INSERT INTO names SELECT language, key, entry, how, iif(how = {ALIAS}, 1, sum(count))
    FROM given CROSS JOIN targets USING (space, page) GROUP BY language, key, entry, how {_ADDING}
UPDATE entries SET uses = total FROM (
    SELECT entry, sum(count) AS total FROM given CROSS JOIN targets USING (space, page) WHERE how = {ANCHOR} GROUP BY 1
) WHERE entry = id;
UPDATE entries SET classes = listed FROM (
    SELECT entry, group_concat(label, char(9)) AS listed FROM (
        SELECT DISTINCT t.entry, coalesce(l.label, lower(e.en), class) AS label
        FROM classes c CROSS JOIN targets t USING (space, page) LEFT JOIN labels l ON l.item = class
        LEFT JOIN targets k ON k.space = '{ITEM}' AND k.page = class LEFT JOIN entries e ON e.id = k.entry ORDER BY 1, 2
    ) GROUP BY entry
) WHERE entry = id;
"""

_LAST_NAMES = f"""
INSERT INTO names SELECT '{{0}}', last_key({{0}}), id, {LAST_NAME}, 0 FROM entries
    WHERE {{0}} GLOB '*[ ·‧・]*' AND languages + uses >= {KNOWN_FROM} ORDER BY 2 {_ADDING}
DELETE FROM names WHERE language = '{{0}}' AND key = '';
"""

_INDEXES = """
CREATE INDEX names_by_entry ON names (entry, language, count) WHERE count > 0;
CREATE INDEX entries_by_wikidata ON entries (wikidata) WHERE wikidata NOT NULL;
CREATE INDEX entries_by_freebase ON entries (freebase) WHERE freebase NOT NULL;
"""


def create(index: Path, staged: Path, *, workers: int) -> sqlite3.Connection:
    database = sqlite3.connect(index)
    database.execute("ATTACH ? AS staged", [str(staged)])
    database.executescript(f"{_SCHEMA} PRAGMA threads = {workers - 1};")
    database.executemany("INSERT INTO labels VALUES (?, ?)", _COMMON_CLASSES.items())
    database.create_function("reference", 1, reference)
    database.create_function("key_of", 1, key_of)
    database.create_function("short_key", 1, lambda title: key_of(split_title(title)[0]))
    database.create_function("last_key", 1, lambda title: key_of(last_name(title)))
    return database


def stage(database: sqlite3.Connection, rows: Rows) -> None:
    given = [(*name, count) for name, count in rows.names.items()]
    tables: dict[str, list] = {"titles": rows.titles, "pages": rows.pages, "redirects": rows.redirects}
    tables |= {"given": given, "classes": rows.classes}
    for table, values in tables.items():
        if values:
            database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values[0]))})", values)


def merge(database: sqlite3.Connection) -> Counter[str]:
    """Fill the index, and count what had no place in it."""
    foreign = (_FOREIGN.format(language) for language in LANGUAGES if language != "en")
    twice = _REDIRECTS * 2  # a redirect may lead to another
    titles, last_names = map(_TITLES.format, LANGUAGES), map(_LAST_NAMES.format, LANGUAGES)
    database.executescript("".join([_ENGLISH, *foreign, twice, *titles, _MATCHES, _NAMES_AND_CLASSES, *last_names]))
    database.executescript(_INDEXES)
    unknown = "SELECT count(*) FROM {} LEFT JOIN targets USING (space, page) WHERE entry IS NULL"
    tables = {"names of unknown entries": "given", "classes of unknown entries": "classes"}
    return Counter({what: database.execute(unknown.format(table)).fetchone()[0] for what, table in tables.items()})


def contents(database: sqlite3.Connection) -> dict[str, int]:
    queries = {
        "entries": "entries",
        **{f"{name} titles": f"entries WHERE {code} NOT NULL" for code, name in LANGUAGES.items()},
        "names": "names",
        "entries with classes": "entries WHERE classes != ''",
        "Wikidata ids": "entries WHERE wikidata NOT NULL",
        "Wikidata ids matched by name": "matches",
        "Freebase ids": "entries WHERE freebase NOT NULL",
        "vectors": "vectors",
    }
    return {what: database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for what, rows in queries.items()}
