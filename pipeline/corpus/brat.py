"""brat's standoff format, as TAC 2015 uses it: nuggets, realis, coreference links and unannotated text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.components import connected_components
from pipeline.corpus.document import Document, Mention, Span
from pipeline.corpus.findings import refuse, report_repair
from pipeline.corpus.ontology import canonical_realis, canonical_type
from pipeline.corpus.pieces import piece_triggers, text_at
from pipeline.corpus.triggers import fit_triggers, is_overlong, overlong
from pipeline.errors import FileError, SluiceError
from pipeline.runtime.files import read_text

UNANNOTATED = "Unannotated"

_TEXT_BOUND = re.compile(r"(?P<type>\S+) +(?P<spans>\d{1,12} \d{1,12}(?:; ?\d{1,12} \d{1,12})*) *(?:\t(?P<text>.*))?")
_LINE_END = re.compile(r"\r\n?|\n")
_BLANK = re.compile(r"[\s\x00-\x1f]")


class _TextBound(NamedTuple):
    type: str
    spans: tuple[Span, ...]
    text: str
    line: int


class _Event(NamedTuple):
    type: str
    trigger: str
    arguments: list[str]


@dataclass
class _Standoff:
    """What the lines of a file say, by their ids."""

    bounds: dict[str, _TextBound] = field(default_factory=dict)
    events: dict[str, _Event] = field(default_factory=dict)
    realis: dict[str, str | None] = field(default_factory=dict)
    links: list[list[str]] = field(default_factory=list)
    references: list[tuple[str, str, int]] = field(default_factory=list)  # the kind wanted (T or E), the id, the line

    def add(self, line: str, number: int) -> None:
        name, _, body = line.partition("\t")
        if line[0] in "#N":
            return
        if name in self.bounds or name in self.events:
            raise SluiceError(f'the id "{name}" is already used. Give each line its own.')
        match line[0], body.split():
            case "T", _ if found := _TEXT_BOUND.fullmatch(body):
                spans = tuple((int(begin), int(end)) for begin, end in map(str.split, found["spans"].split(";")))
                self.bounds[name] = _TextBound(found["type"], spans, found["text"] or "", number)
            case "E", [head, *arguments] if ":" in head:
                self.events[name] = _Event(head.rpartition(":")[0], _target(head), list(map(_target, arguments)))
                self.references.append(("T", _target(head), number))
            case (("A" | "M"), [attribute, event, value]) if attribute.lower() == "realis":
                if self.realis.setdefault(event, canonical_realis(value)) != canonical_realis(value):
                    raise SluiceError(f'"{event}" already has another realis. Keep one.')
                self.references.append(("E", event, number))
            case (("R" | "*"), [relation, *ends]) if relation.lower() == "coreference" and ends[1:]:
                self.links.append(list(map(_target, ends)))
                self.references += [("E", event, number) for event in self.links[-1]]
            case (("A" | "M" | "R" | "*"), [label, _, *_]) if label.lower() not in ("realis", "coreference"):
                pass
            case _:
                example = r'"T1<tab>Life_Die 79 83<tab>died" or "E1<tab>Life_Die:T1"'
                raise SluiceError(f"this is not a brat line, such as {example}. Are its columns separated by tabs?")


def read_brat(path: Path, source: Document, source_path: Path) -> Document:
    """The source with the mentions and unannotated regions of an `.ann` file, checked against the text."""
    standoff, text = _parse(path), source.text
    bounds, events = standoff.bounds, standoff.events
    nuggets = [bounds[name] for name in dict.fromkeys(event.trigger for event in events.values())]
    refuse([FileError(path, overlong("a nugget"), bound.line) for bound in nuggets if is_overlong(bound.spans)])
    triggers = [piece for bound in nuggets for piece in piece_triggers(bound.text, bound.spans, bound.line)]
    locate = fit_triggers(triggers, text, path=path, source_path=source_path)

    hoppers = connected_components(standoff.links)
    mentions = []
    for name, event in events.items():
        spans = tuple(locate(*span) for span in bounds[event.trigger].spans)
        kind, realis = canonical_type(event.type), standoff.realis.get(name)
        mentions.append(Mention(name, spans, text_at(text, spans), kind, realis, hoppers.get(name)))

    used = {name for event in events.values() for name in (event.trigger, *event.arguments)}
    if unused := [name for name, bound in bounds.items() if name not in used and bound.type != UNANNOTATED]:
        report_repair(path, f"left out {', '.join(unused)}, which no E line names.", bounds[unused[0]].line)
    unannotated = tuple(locate(*span) for bound in bounds.values() if bound.type == UNANNOTATED for span in bound.spans)
    return replace(source, mentions=tuple(mentions), unannotated=unannotated)


def _parse(path: Path) -> _Standoff:
    standoff, faults = _Standoff(), []
    for number, line in enumerate(_LINE_END.split(read_text(path)), 1):
        try:
            if line.strip():
                standoff.add(line.strip(" "), number)
        except SluiceError as error:
            faults.append(FileError(path, str(error), number))
    refuse(faults)  # first, since a line that could not be read may be one that another names
    refuse(
        [
            FileError(path, f'there is no {kind} line with the id "{name}". Correct the id.', number)
            for kind, name, number in standoff.references
            if name not in (standoff.bounds if kind == "T" else standoff.events)
        ]
    )
    return standoff


def _target(argument: str) -> str:
    return argument.rpartition(":")[2]


def format_brat(document: Document) -> str:
    """The `.ann` file. Mentions are renumbered, as brat's ids must be, and each hopper is a chain of pairs."""
    return "".join(f"{line}\n" for line in _lines(document))


def _lines(document: Document) -> Iterator[str]:
    hoppers: dict[str, list[int]] = {}
    for number, mention in enumerate(document.mentions, 1):
        kind = _BLANK.sub("_", mention.type)
        yield _text_bound(number, kind, mention.spans, document.text)
        yield f"E{number}\t{kind}:T{number}"
        if mention.realis:
            yield f"A{number}\tRealis E{number} {mention.realis}"
        if mention.hopper is not None:
            hoppers.setdefault(mention.hopper, []).append(number)
    for number, (first, second) in enumerate((pair for chain in hoppers.values() for pair in pairwise(chain)), 1):
        yield f"R{number}\tCoreference Arg1:E{first} Arg2:E{second}"
    for number, span in enumerate(document.unannotated, len(document.mentions) + 1):
        yield _text_bound(number, UNANNOTATED, [span], document.text)


def _text_bound(number: int, kind: str, spans: Sequence[Span], source: str) -> str:
    offsets = ";".join(f"{begin} {end}" for begin, end in spans)
    return f"T{number}\t{kind} {offsets}\t{_BLANK.sub(' ', text_at(source, spans))}"
