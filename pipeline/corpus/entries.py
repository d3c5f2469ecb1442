"""One document from its source and its own annotation files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document, Span
from pipeline.corpus.findings import noting, refuse
from pipeline.corpus.pairing import ACE, BRAT, Annotation, Entry
from pipeline.corpus.sources import read_source
from pipeline.errors import FileError


def read_entry(entry: Entry, *, encoding: str, language: str) -> Document:
    """Each reader is imported when it is needed, so that listing files does not wait for lxml."""
    first = entry.annotations[0]
    if first.format == ACE:
        from pipeline.corpus.ace import read_ace

        return replace(read_ace(first.path, entry.source, encoding=encoding), language=language)
    source = read_source(entry.source, encoding=encoding, language=language)
    if first.region is None:
        return _annotated(first, source, entry.source)

    faults: list[FileError] = []
    parts = []
    for annotation in entry.annotations:
        with noting(faults):
            parts.append(_annotated(annotation, source, entry.source))
    refuse(faults)
    regions = [annotation.region for annotation in entry.annotations if annotation.region]
    return replace(_merged(parts), unannotated=tuple(_gaps(regions, len(source.text))))


def _annotated(annotation: Annotation, source: Document, source_path: Path) -> Document:
    if annotation.format == BRAT:
        from pipeline.corpus.brat import read_brat

        return read_brat(annotation.path, source, source_path)
    from pipeline.corpus.rich_ere import read_rich_ere

    return read_rich_ere(annotation.path, source, source_path)


def _merged(parts: Sequence[Document]) -> Document:
    if not parts[1:]:
        return parts[0]
    parts = [_prefixed(part, f"p{number}-") for number, part in enumerate(parts, start=1)]
    return replace(
        parts[0],
        mentions=tuple(mention for part in parts for mention in part.mentions),
        entities=tuple(entity for part in parts for entity in part.entities),
        fillers=tuple(filler for part in parts for filler in part.fillers),
    )


def _prefixed(part: Document, prefix: str) -> Document:
    """The part with ids that no other annotation file of its source can share."""
    mentions = (
        mention._replace(
            id=prefix + mention.id,
            hopper=mention.hopper and prefix + mention.hopper,
            arguments=tuple(each._replace(target=prefix + each.target) for each in mention.arguments),
        )
        for mention in part.mentions
    )
    entities = (
        entity._replace(
            id=prefix + entity.id, mentions=tuple(each._replace(id=prefix + each.id) for each in entity.mentions)
        )
        for entity in part.entities
    )
    fillers = (filler._replace(id=prefix + filler.id) for filler in part.fillers)
    return replace(part, mentions=tuple(mentions), entities=tuple(entities), fillers=tuple(fillers))


def _gaps(regions: list[Span], length: int) -> Iterator[Span]:
    covered = 0
    for begin, end in sorted([*regions, (length, length)]):
        if covered < begin <= length:
            yield covered, begin
        covered = max(covered, end)
