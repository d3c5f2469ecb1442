"""A labelled corpus in any format, as documents and their mentions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.findings import refuse
from pipeline.corpus.reading import distinct, read_parts
from pipeline.corpus.soundness import sound
from pipeline.corpus.sources import read_source, warn_of_skipped
from pipeline.entities.formats.conll import read_conll
from pipeline.entities.formats.identifiers import genre_in
from pipeline.entities.formats.layout import RICH_ERE, TAC, Layout, find_layout
from pipeline.entities.formats.regions import outside, read_regions
from pipeline.entities.formats.tab import placed
from pipeline.entities.mention import KINDS, NIL, NOMINAL, Named, one_to_a_span
from pipeline.errors import FileError


def read_entities(path: Path, *, encoding: str = "utf-8", language: str = "en") -> tuple[list[Document], list[Named]]:
    """The documents by id, and the mentions by offset. Listed quotes are `unannotated`, and hold no mention."""
    layout = find_layout(path, encoding=encoding, language=language)
    documents, mentions = _read(layout, encoding, language)
    for quote_list in layout.quote_lists:
        quotes = read_regions(quote_list, encoding=encoding)
        mentions = outside(mentions, quotes)
        documents = [
            sound(replace(each, unannotated=tuple(sorted({*each.unannotated, *quotes.get(each.id, ())}))), quote_list)
            for each in documents
        ]
    return sorted(documents, key=lambda document: document.id), sorted(one_to_a_span(mentions))


def _read(layout: Layout, encoding: str, language: str) -> tuple[list[Document], list[Named]]:
    if layout.format == TAC:
        warn_of_skipped(layout.skipped, "with no annotation")
        sources = (read_source(file, encoding=encoding, language=language) for file in layout.sources)
        documents = [replace(each, genre=genre_in(each.id) or each.genre) for each in sources]
        return documents, placed(layout.files[0], layout.lines, documents)
    if layout.format == RICH_ERE:
        documents = read_parts(layout.parts, encoding=encoding, language=language)
        return [replace(each, mentions=(), entities=(), fillers=()) for each in documents], list(_of_ere(documents))
    read = {file: read_conll(file, encoding=encoding, language=language) for file in layout.files}
    faults: list[FileError] = []
    documents = distinct(((file, each) for file, (found, _) in read.items() for each in found), faults)
    refuse(faults)
    return documents, [mention for _, mentions in read.values() for mention in mentions]


def _of_ere(documents: Iterable[Document]) -> Iterator[Named]:
    """Names and the heads of nominals, with a NIL cluster for each entity. Pronouns are no part of the task."""
    for document in documents:
        for entity in document.entities:
            for mention in entity.mentions:
                if (kind := (mention.kind or "").upper()) in KINDS:
                    begin, end = mention.head if kind == NOMINAL and mention.head else mention.span
                    link = f"{NIL}_{document.id}_{entity.id}"
                    yield Named(document.id, begin, end, document.text[begin:end], entity.type.upper(), kind, link)
