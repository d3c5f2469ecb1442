"""Wikidata's JSON dumps: links between languages, names, classes and Freebase ids."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pipeline.corpus.safe_json import conforms
from pipeline.entities.kb.rows import ALIAS, BATCH_BYTES, ITEM, Batch, Rows
from pipeline.entities.kb.spelling import is_project_page
from pipeline.errors import FileError
from pipeline.languages import LANGUAGES
from pipeline.lexicons.streams import opened, rest_of_line

INSTANCE_OF, FREEBASE_ID = "P31", "P646"
_SITES = [f"{language}wiki" for language in LANGUAGES]
_OTHER_PROJECTS = {"commonswiki", "specieswiki", "metawiki", "mediawikiwiki", "wikidatawiki", "sourceswiki"}
_BLANK = b" \t\r\n\xef\xbb\xbf"


def batches(path: Path) -> Iterator[Batch]:
    """An item a line, as the dumps have them: within one array, or as JSON Lines."""
    number, first, last = 1, b"", b""
    with opened(path) as file:
        while block := file.read(BATCH_BYTES) + rest_of_line(file, path):
            yield partial(_read, path, number, block)
            number += block.count(b"\n")
            first, last = first or block.lstrip(_BLANK)[:1], block.rstrip()[-1:] or last
    if last != (b"]" if first == b"[" else b"}"):
        raise FileError(path, "is cut short: its last item or bracket is missing. Copy or download it again.", number)


def freebase_id(written: str) -> str:
    """`/m/0abc` as TAC writes it, `m.0abc`."""
    return written.strip("/").replace("/", ".")


def _read(path: Path, first_line: int, block: bytes) -> Rows:
    rows = Rows()
    for number, line in enumerate(block.split(b"\n"), first_line):
        if line := line.strip(_BLANK + b"[],"):
            try:
                _read_item(rows, json.loads(line))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                problem = "is cut short or damaged: this is not a whole Wikidata item on one line. Copy it again."
                raise FileError(path, problem, number) from None
    return rows


def _read_item(rows: Rows, item: dict[str, Any]) -> None:
    page, sites = (ITEM, item["id"]), item.get("sitelinks") or {}
    titles = [sites[site]["title"] if site in sites else None for site in _SITES]
    if not any(titles) or is_project_page(next(filter(None, titles))):
        rows.passed_over["items with no article in these languages"] += 1
        return
    others = sum(site.endswith("wiki") for site in sites.keys() - _OTHER_PROJECTS - {"enwiki"})
    freebase = next(map(freebase_id, _values(item, FREEBASE_ID)), None)
    classes = [value.get("id") or f"Q{value['numeric-id']}" for value in _values(item, INSTANCE_OF)]
    given = (each for each in (*titles, freebase) if each is not None)
    if not all(conforms(each, str) for each in (item["id"], *classes, *given)):
        raise TypeError
    rows.titles.append((*titles, others, item["id"], freebase))
    rows.classes += [(*page, each) for each in classes]
    aliases = (alias for group in (item.get("aliases") or {}).values() for alias in group)
    names = (*(item.get("labels") or {}).values(), *aliases)
    for variant, name in {(each["language"].partition("-")[0], each["value"]) for each in names}:
        for language in LANGUAGES.keys() & {variant} if variant != "mul" else LANGUAGES:  # "mul" holds for all
            rows.name(language, name, page, ALIAS)


def _values(item: dict[str, Any], property_id: str) -> Iterator[Any]:
    for claim in (item.get("claims") or {}).get(property_id, ()):
        if claim.get("rank") != "deprecated" and "datavalue" in claim["mainsnak"]:
            yield claim["mainsnak"]["datavalue"]["value"]
