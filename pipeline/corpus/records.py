"""A whole document as plain data: a line of JSON Lines, or a row of Parquet."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from pipeline.corpus.document import Argument, Document, Entity, EntityMention, Filler, Mention, Span
from pipeline.corpus.findings import collected_repairs, report_repair
from pipeline.corpus.markup import genre_of
from pipeline.corpus.ontology import canonical_realis, canonical_type
from pipeline.corpus.pieces import piece_triggers, place_argument, text_at
from pipeline.corpus.safe_json import Record, located, objects, optional, required
from pipeline.corpus.triggers import Locate, Trigger, fit_triggers
from pipeline.errors import SluiceError

CORPUS_FIELDS = ("id", "text", "language", "genre", "mentions", "unannotated", "entities", "fillers")


def as_record(document: Document) -> Record:
    return {
        "id": document.id,
        "text": document.text,
        "language": document.language,
        "genre": document.genre,
        "mentions": [_mention_record(mention, document.text) for mention in document.mentions],
        "unannotated": document.unannotated,
        "entities": [
            entity._asdict() | {"mentions": [mention._asdict() for mention in entity.mentions]}
            for entity in document.entities
        ],
        "fillers": [filler._asdict() for filler in document.fillers],
    }


def _mention_record(mention: Mention, text: str) -> Record:
    arguments = [argument._asdict() for argument in mention.arguments]
    return mention._asdict() | {"text": text_at(text, mention.spans), "arguments": arguments}


def unlabelled_document(record: Record, *, language: str, path: Path, line: int | None) -> Document:
    """The id and the text. Other fields are the user's own."""
    with located(path, line):
        text = required(record, "text", str)
        if not (name := _name(record, "id") or required(record, "id", str)).strip():
            raise SluiceError('"id" is empty. Give each document its own.')
    return Document(name, text, language, genre_of(text))


def own_fields(record: Record) -> Record:
    """What a user's record has besides its id and text. In a corpus that Sluice wrote, the annotation is not that."""
    is_corpus = record.keys() >= set(CORPUS_FIELDS)
    return {name: record[name] for name in record if name not in (CORPUS_FIELDS if is_corpus else ("id", "text"))}


def labelled_document(record: Record, *, language: str, path: Path, line: int | None) -> Document:
    """The document with its annotation, which is checked against its text."""
    document = unlabelled_document(record, language=language, path=path, line=line)
    with located(path, line), collected_repairs() as repairs:
        required(record, "mentions", list)
        document = _annotated(document, record, path, line)
    for repair in repairs:
        report_repair(path, f'in "{document.id}", {repair.change}', line)
    return document


def _annotated(document: Document, record: Record, path: Path, line: int | None) -> Document:
    text = document.text
    mentions = [_mention(each, number) for number, each in enumerate(objects(record, "mentions"), 1)]
    triggers = [piece for mention in mentions for piece in piece_triggers(mention.text, mention.spans, line)]
    locate = fit_triggers(triggers, text, path=path, source_path=path)

    def place(each: Record) -> tuple[Span, str]:
        given = Trigger(required(each, "text", str), *_span(required(each, "span", list)), line)
        span = place_argument(given, text, locate, path)
        return span, text[slice(*span)]

    def entity_mention(each: Record) -> EntityMention:
        head = optional(each, "head", list)
        kind = optional(each, "kind", str)
        return EntityMention(required(each, "id", str), *place(each), kind, locate(*_span(head)) if head else None)

    def entity(each: Record) -> Entity:
        found = tuple(map(entity_mention, objects(each, "mentions")))
        return Entity(required(each, "id", str), required(each, "type", str), found, optional(each, "specificity", str))

    def filler(each: Record) -> Filler:
        return Filler(required(each, "id", str), *place(each), required(each, "type", str))

    document = replace(
        document,
        language=optional(record, "language", str) or document.language,
        genre=optional(record, "genre", str) or document.genre,
        mentions=tuple(_placed(mention, text, locate) for mention in mentions),
        unannotated=tuple(locate(*_span(span)) for span in optional(record, "unannotated", list) or []),
        entities=tuple(map(entity, objects(record, "entities"))),
        fillers=tuple(map(filler, objects(record, "fillers"))),
    )
    _check_ids(document)
    return document


def _mention(record: Record, number: int) -> Mention:
    if not (spans := tuple(map(_span, required(record, "spans", list)))):
        raise SluiceError(f'mention {number} has no "spans". Give its offsets, such as [[52, 58]].')
    if not (kind := canonical_type(required(record, "type", str))):
        raise SluiceError(f'mention {number} has an empty "type". Give one, such as "Conflict_Attack".')
    return Mention(
        id=_name(record, "id") or f"mention-{number}",
        spans=spans,
        text=required(record, "text", str),
        type=kind,
        realis=canonical_realis(optional(record, "realis", str)),
        hopper=_name(record, "hopper") or None,
        confidence=optional(record, "confidence", float),
        arguments=tuple(
            Argument(required(each, "role", str), required(each, "target", str), optional(each, "realis", bool))
            for each in objects(record, "arguments")
        ),
    )


def _placed(mention: Mention, text: str, locate: Locate) -> Mention:
    spans = tuple(locate(*span) for span in mention.spans)
    return mention._replace(spans=spans, text=text_at(text, spans))


def _name(record: Record, field: str) -> str | None:
    """An id, which may be written as a number."""
    return str(record[field]) if type(record.get(field)) is int else optional(record, field, str)


def _span(value: Any) -> Span:
    match value:
        case [int(begin), int(end)] if 0 <= begin < end:
            return int(begin), int(end)
    raise SluiceError(f"{value!r:.60} is not a span. Give its begin and its exclusive end, such as [52, 58].")


def _check_ids(document: Document) -> None:
    for name, count in Counter(mention.id for mention in document.mentions).items():
        if count > 1:
            raise SluiceError(f'{count} mentions have the id "{name}". Give each its own, or none.')
    targets = [each.id for entity in document.entities for each in entity.mentions]
    targets += [filler.id for filler in document.fillers]
    if missing := {each.target for mention in document.mentions for each in mention.arguments}.difference(targets):
        raise SluiceError(f'an argument names "{min(missing)}", which is no entity mention or filler. Correct it.')
