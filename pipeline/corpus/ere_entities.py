"""The entities and fillers of Rich ERE, and the arguments that point to them."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from pipeline.corpus.document import Argument, Document, Entity, EntityMention, Filler, Mention, Span
from pipeline.corpus.findings import noting, report_repair
from pipeline.corpus.safe_xml import Element, attribute, count, line_of
from pipeline.corpus.triggers import Locate, Trigger, collapse, fits
from pipeline.errors import FileError


def claim_of(path: Path, element: Element) -> Trigger:
    """What an element with an `offset` and a `length` says that the source holds."""
    offset, length = count(path, element, "offset", least=0), count(path, element, "length", least=1)
    text = element.findtext("mention_text") if element.tag == "entity_mention" else element.text
    return Trigger(text or "", offset, offset + length, line_of(element))


@dataclass(frozen=True)
class Participants:
    """Reads those of one annotation file, and adds its faults to `faults`."""

    path: Path
    source: str
    locate: Locate
    faults: list[FileError]

    def entities(self, root: Element) -> Iterator[Entity]:
        for element in root.iter("entity"):
            mentions = tuple(self._entity_mentions(element))
            with noting(self.faults):
                name, kind = attribute(self.path, element, "id"), attribute(self.path, element, "type")
                yield Entity(name, kind, mentions, element.get("specificity"))

    def fillers(self, root: Element) -> Iterator[Filler]:
        for element in root.iter("filler"):
            with noting(self.faults):
                name, kind = attribute(self.path, element, "id"), attribute(self.path, element, "type")
                yield Filler(name, *self._place(element), kind)

    def _entity_mentions(self, entity: Element) -> Iterator[EntityMention]:
        for element in entity.iterchildren("entity_mention"):
            with noting(self.faults):
                head = next((self._place(head)[0] for head in element.iterchildren("nom_head")), None)
                name = attribute(self.path, element, "id")
                yield EntityMention(name, *self._place(element), element.get("noun_type"), head)

    def _place(self, element: Element) -> tuple[Span, str]:
        """LDC's releases have single entity offsets that are off by one, so each may move that far by itself."""
        claim = claim_of(self.path, element)
        begin, end = self.locate(claim.begin, claim.end)
        if not fits(claim, self.source, self.locate):
            nearby = (Trigger(claim.text, begin + shift, end + shift, claim.line) for shift in (-1, 1))
            match [moved for moved in nearby if fits(moved, self.source)]:
                case [Trigger(_, begin, end, _)]:
                    report_repair(self.path, f"repaired this <{element.tag}>, which was 1 character off.", claim.line)
                case _:
                    problem = f'this <{element.tag}>, "{collapse(claim.text)}", is not at offset {claim.begin}'
                    raise FileError(self.path, f"{problem} of its source. Correct the offset.", claim.line)
        return (begin, end), self.source[begin:end]


def read_arguments(path: Path, mention: Element, targets: Container[str], faults: list[FileError]) -> list[Argument]:
    arguments = []
    for element in mention.iterchildren("em_arg"):
        with noting(faults):
            target = element.get("filler_id") or attribute(path, element, "entity_mention_id")
            if target not in targets:
                problem = f'this argument names "{target}", which is no entity mention or filler of the file.'
                raise FileError(path, f"{problem} Correct the id.", line_of(element))
            realis = {"true": True, "false": False}.get(element.get("realis", "").lower())
            arguments.append(Argument(attribute(path, element, "role"), target, realis))
    return arguments


def element_with(tag: str, text: str | None = None, /, **attributes: str | None) -> Element:
    """An element with those of the attributes that have a value."""
    element = etree.Element(tag, {name: value for name, value in attributes.items() if value})
    element.text = text and collapse(text)
    return element


def span_element(tag: str, document: Document, span: Span, /, **attributes: str | None) -> Element:
    begin, end = span
    place = {"source": document.id, "offset": str(begin), "length": str(end - begin)}
    return element_with(tag, document.text[begin:end], **attributes, **place)


def entity_element(entity: Entity, document: Document) -> Element:
    element = element_with("entity", id=entity.id, type=entity.type, specificity=entity.specificity)
    for mention in entity.mentions:
        child = span_element("entity_mention", document, mention.span, id=mention.id, noun_type=mention.kind)
        child.append(element_with("mention_text", child.text))
        child.text = None
        if mention.head:
            child.append(span_element("nom_head", document, mention.head))
        element.append(child)
    return element


def argument_elements(mention: Mention, document: Document) -> Iterator[Element]:
    for role, target, realis in mention.arguments:
        asserted = None if realis is None else str(realis).lower()
        for entity in document.entities:
            for each in (each for each in entity.mentions if each.id == target):
                ids = {"entity_id": entity.id, "entity_mention_id": target}
                yield element_with("em_arg", each.text, **ids, role=role, realis=asserted)
        for filler in (filler for filler in document.fillers if filler.id == target):
            yield element_with("em_arg", filler.text, filler_id=target, role=role, realis=asserted)
