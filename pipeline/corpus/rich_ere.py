"""Rich ERE XML, and the hopper and nugget files of TAC 2015, which are its event part under another root."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree

from pipeline.corpus.document import Argument, Document, Mention, Span
from pipeline.corpus.ere_entities import (
    Participants,
    argument_elements,
    claim_of,
    element_with,
    entity_element,
    read_arguments,
    span_element,
)
from pipeline.corpus.findings import noting, refuse
from pipeline.corpus.ontology import canonical_realis, canonical_type, ere_type
from pipeline.corpus.safe_xml import Element, attribute, line_of, parse_xml
from pipeline.corpus.triggers import Locate, Trigger, fit_triggers
from pipeline.errors import FileError, SluiceError

ROOT = "deft_ere"


def read_rich_ere(path: Path, source: Document, source_path: Path) -> Document:
    """The source with what an annotation file marks in it, in the file's order and checked against the text."""
    root = parse_xml(path)
    elements = list(root.iter("event_mention"))
    if not elements and root.tag != ROOT and root.find("hoppers") is None and "doc_id" not in root.attrib:
        problem = f"is not Rich ERE: it has <{root.tag}> in place of <{ROOT}>, and no events. Is it the right file?"
        raise FileError(path, problem, line_of(root))

    faults: list[FileError] = []
    for tags in (["hopper"], ["event_mention"], ["entity_mention", "filler"]):
        _check_ids(path, root, tags, faults)
    targets = {element.get("id", "") for element in root.iter("entity_mention", "filler")}
    triggers: dict[Element, Trigger] = {}
    for element in elements:
        with noting(faults):
            triggers[element] = _trigger(path, element)

    locate: Locate | None = None
    with noting(faults):
        witnesses = list(_witnesses(path, root))
        locate = fit_triggers(
            [*triggers.values()], source.text, path=path, source_path=source_path, witnesses=witnesses
        )

    mentions = []
    for element in elements:
        arguments = read_arguments(path, element, targets, faults) if len(element) > 1 else []
        trigger = triggers.get(element)
        span = locate(trigger.begin, trigger.end) if trigger and locate is not None else (0, 0)  # refused below
        with noting(faults):
            mentions.append(_mention(path, element, span, source.text, arguments))
    if locate is not None:
        participants = Participants(path, source.text, locate, faults)
        entities, fillers = tuple(participants.entities(root)), tuple(participants.fillers(root))
        source = replace(source, mentions=tuple(mentions), entities=entities, fillers=fillers)
    refuse(sorted({str(fault): fault for fault in faults}.values(), key=lambda fault: fault.line or 0))
    return source


def format_rich_ere(document: Document) -> str:
    """The document's annotation as XML. A trigger there is contiguous, so a mention's gaps are closed."""
    source_type = "multi_post" if document.genre == "forum" else document.genre
    root = etree.Element(ROOT, kit_id=document.id, doc_id=document.id, source_type=source_type)
    etree.SubElement(root, "entities").extend(entity_element(entity, document) for entity in document.entities)
    etree.SubElement(root, "fillers").extend(
        span_element("filler", document, filler.span, id=filler.id, type=filler.type) for filler in document.fillers
    )
    etree.SubElement(root, "relations")
    hoppers = etree.SubElement(root, "hoppers")

    members: dict[str | int, list[Mention]] = {}
    for index, mention in enumerate(document.mentions):
        members.setdefault(index if mention.hopper is None else mention.hopper, []).append(mention)
    for number, mentions in enumerate(members.values(), start=1):
        hopper = etree.SubElement(hoppers, "hopper", id=f"h-{number}")
        hopper.extend(_mention_element(mention, document) for mention in mentions)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="unicode", pretty_print=True)


def _mention_element(mention: Mention, document: Document) -> Element:
    kind, subtype = ere_type(mention.type)
    realis = (mention.realis or "").lower()
    element = element_with("event_mention", id=mention.id, type=kind, subtype=subtype, realis=realis)
    span = min(begin for begin, _ in mention.spans), max(end for _, end in mention.spans)
    element.extend([span_element("trigger", document, span), *argument_elements(mention, document)])
    return element


def _mention(path: Path, element: Element, span: Span, source: str, arguments: list[Argument]) -> Mention:
    try:
        realis = canonical_realis(element.get("realis"))
    except SluiceError as error:
        raise FileError(path, str(error), line_of(element)) from None
    parent = element.getparent()
    return Mention(
        id=attribute(path, element, "id"),
        spans=(span,),
        text=source[slice(*span)],
        type=canonical_type(f"{attribute(path, element, 'type')}_{element.get('subtype', '')}"),
        realis=realis,
        hopper=parent.get("id") if parent is not None and parent.tag == "hopper" else None,
        arguments=tuple(arguments),
    )


def _trigger(path: Path, mention: Element) -> Trigger:
    elements = list(mention.iterchildren("trigger"))
    if len(elements) != 1:
        problem = f"this <event_mention> has {len(elements)} <trigger> elements. Give it exactly one."
        raise FileError(path, problem, line_of(mention))
    return claim_of(path, elements[0])


def _witnesses(path: Path, root: Element) -> Iterator[Trigger]:
    for element in root.iter("entity_mention", "filler"):
        with noting([]):  # these faults are noted when the element itself is read
            yield claim_of(path, element)


def _check_ids(path: Path, root: Element, tags: list[str], faults: list[FileError]) -> None:
    first: dict[str, Element] = {}
    for element in root.iter(*tags):
        if not (name := element.get("id", "").strip()):
            with noting(faults):
                attribute(path, element, "id")
        elif (earlier := first.setdefault(name, element)) is not element:
            problem = f'the id "{name}" is already used on line {line_of(earlier)}. Give each <{element.tag}> its own.'
            faults.append(FileError(path, problem, line_of(element)))
