"""ACE 2005: an `.apf.xml` with its `.sgm`, in TAC's types and realis, and with offsets into the raw source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pipeline.corpus.document import Argument, Document, Entity, EntityMention, Filler, Mention, Span
from pipeline.corpus.folders import document_id
from pipeline.corpus.markup import genre_of
from pipeline.corpus.ontology import canonical_type
from pipeline.corpus.pieces import place_argument
from pipeline.corpus.safe_xml import Element, attribute, count, line_of, parse_xml
from pipeline.corpus.triggers import Trigger, fit_triggers, is_overlong, overlong
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

UNANNOTATED_TAGS = ("DOCID", "DOCTYPE", "DATETIME", "ENDTIME", "HEADLINE", "POSTER", "POSTDATE", "SPEAKER")
ARTIFACT_TYPES = {"VEH", "WEA"}

_TAG = re.compile(r"<[^<>]*+>")
_UNANNOTATED = re.compile(rf"<(?:{'|'.join(UNANNOTATED_TAGS)})(?:\s[^<>]*+)?>([^<]++)", re.IGNORECASE)


class _Offsets:
    """From the `charseq` elements of one file, whose offsets skip tags, to spans of the raw source."""

    def __init__(self, apf: Path, document: Element, sgm: Path, source: str) -> None:
        self.apf, self.source, self.stripped = apf, source, _TAG.sub("", source)
        self.tag_places: list[int] = []  # in the stripped text
        self.skipped = [0]  # the characters in the first so many tags
        for tag in _TAG.finditer(source):
            self.tag_places.append(tag.start() - self.skipped[-1])
            self.skipped.append(self.skipped[-1] + len(tag[0]))
        anchors = [self._charseq(each, "anchor") for each in document.iterfind("event/event_mention")]
        extents = [self._charseq(each, "extent") for each in document.iterfind("entity/entity_mention")]
        self.locate = fit_triggers(anchors, self.stripped, path=apf, source_path=sgm, witnesses=extents)

    def place(self, mention: Element, part: str) -> tuple[Span, str]:
        """The span and the text of a mention's anchor, extent or head."""
        begin, end = place_argument(given := self._charseq(mention, part), self.stripped, self.locate, self.apf)
        begin, end = self._raw(begin), self._raw(end - 1) + 1
        if is_overlong([(begin, end)], given.text):
            raise FileError(self.apf, overlong(given.text), given.line)
        return (begin, end), self.source[begin:end]

    def _raw(self, offset: int) -> int:
        return offset + self.skipped[bisect_right(self.tag_places, offset)]

    def _charseq(self, mention: Element, part: str) -> Trigger:
        if (charseq := mention.find(f"{part}/charseq")) is None:
            raise FileError(self.apf, f"this <{mention.tag}> has no <{part}> with a <charseq>.", line_of(mention))
        first, last = (count(self.apf, charseq, name, least=0) for name in ("START", "END"))
        return Trigger(charseq.text or "", first, last + 1, line_of(charseq))


def read_ace(apf: Path, sgm: Path, *, encoding: str = "utf-8") -> Document:
    """The document with its events and entities, and its values and times as fillers. `encoding` is the source's."""
    root = parse_xml(apf)
    if (document := root.find("document")) is None:
        raise FileError(apf, "is not ACE's APF: it has no <document>. Is it the right file?", line_of(root))
    _check_ids(apf, document)
    source = read_text(sgm, encoding)
    offsets = _Offsets(apf, document, sgm, source)
    entities = tuple(_entity(apf, entity, offsets) for entity in document.iterfind("entity"))
    types = {name: entity.type for entity in entities for name in (entity.id, *(each.id for each in entity.mentions))}
    mentions = tuple(each for event in document.iterfind("event") for each in _mentions(apf, event, offsets, types))
    return Document(
        document_id(sgm),
        source,
        genre=genre_of(source),
        mentions=mentions,
        unannotated=tuple(_unannotated(source, mentions)),
        entities=entities,
        fillers=tuple(_fillers(apf, document, offsets)),
    )


def _check_ids(apf: Path, document: Element) -> None:
    """Every mention has an id of its own, and every argument names one."""
    names = set()
    for mention in document.iter("event_mention", "entity_mention", "value_mention", "timex2_mention"):
        if (name := attribute(apf, mention, "ID")) in names:
            raise FileError(apf, f'the ID "{name}" is already used. Give each mention its own.', line_of(mention))
        names.add(name)
    for argument in document.iter("event_mention_argument"):
        if (name := attribute(apf, argument, "REFID")) not in names:
            raise FileError(apf, f'no mention has the ID "{name}". Correct this REFID.', line_of(argument))


def _entity(apf: Path, entity: Element, offsets: _Offsets) -> Entity:
    mentions = tuple(
        EntityMention(
            attribute(apf, mention, "ID"),
            *offsets.place(mention, "extent"),
            kind=mention.get("TYPE"),
            head=None if mention.find("head") is None else offsets.place(mention, "head")[0],
        )
        for mention in entity.iterfind("entity_mention")
    )
    specificity = {None: None, "SPC": "specific"}.get(entity.get("CLASS"), "nonspecific")
    return Entity(attribute(apf, entity, "ID"), attribute(apf, entity, "TYPE"), mentions, specificity)


def _fillers(apf: Path, document: Element, offsets: _Offsets) -> Iterator[Filler]:
    for value in document.iterchildren("value", "timex2"):
        kind = "time" if value.tag == "timex2" else attribute(apf, value, "TYPE").lower()
        for mention in value.iterfind(f"{value.tag}_mention"):
            yield Filler(attribute(apf, mention, "ID"), *offsets.place(mention, "extent"), kind)


def _mentions(apf: Path, event: Element, offsets: _Offsets, entity_types: Mapping[str, str]) -> Iterator[Mention]:
    kind, realis, hopper = _tac_type(apf, event, entity_types), _realis(event), attribute(apf, event, "ID")
    for mention in event.iterfind("event_mention"):
        span, text = offsets.place(mention, "anchor")
        arguments = tuple(
            Argument(attribute(apf, argument, "ROLE"), attribute(apf, argument, "REFID"))
            for argument in mention.iterfind("event_mention_argument")
        )
        yield Mention(attribute(apf, mention, "ID"), (span,), text, kind, realis, hopper, arguments=arguments)


def _tac_type(apf: Path, event: Element, entity_types: Mapping[str, str]) -> str:
    kind = canonical_type(f"{attribute(apf, event, 'TYPE')}_{attribute(apf, event, 'SUBTYPE')}")
    if kind == "Movement_Transport":
        moved = {entity_types.get(each.get("REFID", "")) for each in event.iterfind(".//*[@ROLE='Artifact']")}
        return "Movement_Transport-Artifact" if moved and moved <= ARTIFACT_TYPES else "Movement_Transport-Person"
    return "Contact_Correspondence" if kind == "Contact_Phone-Write" else kind


def _realis(event: Element) -> str:
    if event.get("GENERICITY") == "Generic":
        return "Generic"
    asserted = event.get("MODALITY") == "Asserted" and event.get("POLARITY") == "Positive"
    return "Actual" if asserted and event.get("TENSE") != "Future" else "Other"


def _unannotated(source: str, mentions: Sequence[Mention]) -> Iterator[Span]:
    """The content of metadata and headlines, unless an event in it shows that it was annotated after all."""
    events = sorted(mention.spans[0][0] for mention in mentions)
    for element in _UNANNOTATED.finditer(source):
        begin, end = element.span(1)
        if bisect_left(events, begin) == bisect_left(events, end):
            yield begin, end
