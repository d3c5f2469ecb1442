"""Queries. They are read as the official tools read them, by pattern, since real files are not always XML."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import unescape

from pipeline.errors import FileError, SluiceError, unknown
from pipeline.slots.formats.lines import parse_rows, text_lines
from pipeline.slots.formats.spans import Provenance, hop_0_id, parse_provenance, split_id
from pipeline.slots.inventory import SLOTS, slot_name

ENTRY_FIELDS = ("name", "docid", "beg", "end")

_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_OPENING = re.compile(r"<query(?=[\s>])([^<>]*)>", re.IGNORECASE)
_CLOSING = re.compile(r"</query\s*>", re.IGNORECASE)
_ID = re.compile(r"""\bid\s*=\s*["']\s*([^\s"']{1,255})\s*["']""", re.IGNORECASE)
_TAGS = "name|docid|beg|end|enttype|slot[01]?"
_FIELD = re.compile(rf"<({_TAGS})\s*>((?:[^<]|<(?!/?(?:{_TAGS})\s*>))*+)</\1\s*>", re.IGNORECASE)
_SF_ID = re.compile(r".+_[0-9a-f]{10}")


class Argument(NamedTuple):
    """A subject or a filler, and where it is said to stand."""

    text: str
    spans: Provenance


class Query(NamedTuple):
    """An SF query: one entry point of an LDC query."""

    id: str
    ldc_id: str
    subject: Argument
    slots: tuple[str, ...]  # one for each hop

    def slot_at(self, hop: int) -> str | None:
        return self.slots[hop] if hop < len(self.slots) else None


def read_queries(path: Path) -> dict[str, Query]:
    """The SF queries by id, with each LDC query expanded into those of its entry points."""
    text = _COMMENT.sub(
        lambda found: "\n" * found[0].count("\n") if found[1] else found[0], "\n".join(text_lines(path))
    )
    before, *parts = _OPENING.split(text)
    queries: dict[str, Query] = {}
    line = before.count("\n") + 1
    for attributes, body in zip(parts[::2], parts[1::2], strict=True):
        try:
            for query in _expand(attributes, body):
                if queries.setdefault(query.id, query) != query:
                    raise SluiceError(f'an earlier query has the id "{query.id}" too. Remove one of them.')
        except SluiceError as error:
            raise FileError(path, str(error), line) from None
        line += attributes.count("\n") + body.count("\n")
    if not queries:
        raise FileError(path, "has no <query>. Name the XML file of the Cold Start queries.")
    return queries


def query_of(query_id: str, queries: Mapping[str, Query]) -> tuple[Query, int]:
    """The query that a hop-0 or hop-1 id belongs to, and the hop."""
    root, hop = split_id(query_id)
    if root in queries:
        return queries[root], hop
    if entries := [query.id for query in queries.values() if query.ldc_id == root]:
        raise SluiceError(f'"{root}" is an LDC query. Give the id of one of its entry points, such as {entries[0]}.')
    raise SluiceError(f'there is no query "{query_id:.80}". Are these the queries that it answers?')


def read_query_list(path: Path, queries: Mapping[str, Query]) -> dict[str, Query]:
    """The queries to score, each under the LDC id and up to the hop that its line gives."""

    def parse(cells: list[str], _: int) -> Query:
        match " ".join(cells).split():
            case [ldc_id, sf_id, *last] if last in ([], ["0"], ["1"]):
                query = query_of(sf_id, queries)[0]
                return query._replace(ldc_id=ldc_id, slots=query.slots[: 1 if last == ["0"] else 2])
        raise SluiceError("should have an LDC id, an SF id and perhaps the last hop to score, 0 or 1.")

    if not (listed := parse_rows(path, parse)):
        raise FileError(path, "lists no query. Give an LDC id and an SF id on each line.")
    return {query.id: query for query in listed}


def _expand(attributes: str, body: str) -> Iterator[Query]:
    if not (named := _ID.search(attributes)):
        raise SluiceError('this <query> has no "id" attribute. Add it.')
    query_id = named[1]
    if not _CLOSING.search(body):
        raise SluiceError(f'the query "{query_id}" is never closed. Copy the file again if it was cut short.')
    fields: dict[str, list[str]] = {}
    for tag, value in _FIELD.findall(body):
        if value.strip():
            fields.setdefault(tag.lower(), []).append(unescape(value.strip(), {"&quot;": '"', "&apos;": "'"}))
    if missing := [tag for tag in (*ENTRY_FIELDS, "enttype", "slot0") if tag not in fields]:
        raise SluiceError(f'the query "{query_id}" has no <{missing[0]}>. Add it.')
    if len({len(fields[tag]) for tag in ENTRY_FIELDS}) > 1:
        raise SluiceError(f'an entry point of the query "{query_id}" lacks one of {", ".join(ENTRY_FIELDS)}. Add it.')
    written = [fields[tag][0] for tag in ("slot0", "slot1") if tag in fields]
    slots = tuple(map(slot_name, written))
    if strange := [slot for slot in slots if slot not in SLOTS]:
        raise unknown("slot", strange[0], SLOTS)
    prefix = re.sub("^CS(?!SF)", "CSSF", query_id.partition("_")[0])
    for name, doc_id, begin, end in zip(*(fields[tag] for tag in ENTRY_FIELDS), strict=True):
        entry = parse_provenance(f"{doc_id}:{begin}-{end}", "entry point")[0]
        sf_id = query_id if _SF_ID.fullmatch(query_id) else hop_0_id(prefix, entry, written)
        yield Query(sf_id, query_id, Argument(name, (entry,)), slots)
