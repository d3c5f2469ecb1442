"""The event part of Rich ERE XML: nuggets with their types, realis and hoppers."""

from pathlib import Path

from lxml import etree

from pipeline.corpus.document import Document, Mention
from pipeline.corpus.ontology import canonical_realis, canonical_type, ere_type
from pipeline.corpus.safe_xml import Element, line_of, parse_xml
from pipeline.corpus.triggers import Trigger, collapse, fit_triggers
from pipeline.errors import FileError, SluiceError

ROOT = "deft_ere"


def read_rich_ere(path: Path, source: str, source_path: Path) -> list[Mention]:
    """The mentions of an annotation file in its own order, each checked against the source text."""
    root = parse_xml(path)
    elements = list(root.iter("event_mention"))
    if not elements and root.tag != ROOT and root.find("hoppers") is None:
        problem = f"is not Rich ERE: it has <{root.tag}> in place of <{ROOT}>, and no events. Is it the right file?"
        raise FileError(path, problem, line_of(root))
    _check_ids(path, root, "hopper")
    _check_ids(path, root, "event_mention")
    triggers = [_trigger(path, element) for element in elements]
    locate = fit_triggers(triggers, source, path=path, source_path=source_path)
    triggers = [Trigger(each.text, *locate(each.begin, each.end), each.line) for each in triggers]
    return [_mention(path, element, trigger, source) for element, trigger in zip(elements, triggers, strict=True)]


def format_rich_ere(document: Document) -> str:
    """The document's events as XML. A trigger there is contiguous, so a mention's gaps are closed."""
    source_type = "multi_post" if document.genre == "forum" else document.genre
    root = etree.Element(ROOT, kit_id=document.id, doc_id=document.id, source_type=source_type)
    for section in ("entities", "fillers", "relations"):
        etree.SubElement(root, section)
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
    attributes = {"id": mention.id, "type": kind, "subtype": subtype, "realis": (mention.realis or "").lower()}
    element = etree.Element("event_mention", {name: value for name, value in attributes.items() if value})
    begin, end = min(begin for begin, _ in mention.spans), max(end for _, end in mention.spans)
    trigger = etree.SubElement(element, "trigger", source=document.id, offset=str(begin), length=str(end - begin))
    trigger.text = collapse(document.text[begin:end])
    return element


def _mention(path: Path, element: Element, trigger: Trigger, source: str) -> Mention:
    try:
        realis = canonical_realis(element.get("realis"))
    except SluiceError as error:
        raise FileError(path, str(error), line_of(element)) from None
    parent = element.getparent()
    return Mention(
        id=_attribute(path, element, "id"),
        spans=((trigger.begin, trigger.end),),
        text=source[trigger.begin : trigger.end],
        type=canonical_type(f"{_attribute(path, element, 'type')}_{element.get('subtype', '')}"),
        realis=realis,
        hopper=parent.get("id") if parent is not None and parent.tag == "hopper" else None,
    )


def _trigger(path: Path, mention: Element) -> Trigger:
    elements = list(mention.iterchildren("trigger"))
    if len(elements) != 1:
        problem = f"this <event_mention> has {len(elements)} <trigger> elements. Give it exactly one."
        raise FileError(path, problem, line_of(mention))
    (element,) = elements
    offset, length = _number(path, element, "offset", least=0), _number(path, element, "length", least=1)
    return Trigger(element.text or "", offset, offset + length, line_of(element))


def _check_ids(path: Path, root: Element, tag: str) -> None:
    lines: dict[str, int | None] = {}
    for element in root.iter(tag):
        name = _attribute(path, element, "id")
        if name in lines:
            problem = f'the id "{name}" is already used on line {lines[name]}. Give each <{tag}> its own.'
            raise FileError(path, problem, line_of(element))
        lines[name] = line_of(element)


def _attribute(path: Path, element: Element, name: str) -> str:
    if value := element.get(name, "").strip():
        return value
    raise FileError(path, f'this <{element.tag}> has no "{name}" attribute. Add it.', line_of(element))


def _number(path: Path, element: Element, name: str, *, least: int) -> int:
    value = _attribute(path, element, name)
    if value.isdecimal() and len(value) < 20 and int(value) >= least:
        return int(value)
    problem = f'the {name} "{value}" is not a count of characters. Give a whole number, {least} or more.'
    raise FileError(path, problem, line_of(element))
