"""TBF, the format of the TAC KBP event nugget tasks: its lines, and spans in characters."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from evaluation.editions import NOT_ANNOTATED, canonical
from pipeline.corpus.document import REALIS, Mention, Span
from pipeline.errors import FileError, SluiceError
from pipeline.runtime.files import read_text

BEGIN, END = "#BeginOfDocument", "#EndOfDocument"
BLANKS = " \t\r\n\f\v"  # ASCII only: U+0085 and its kind occur in forum text
SEPARATORS = re.compile("[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")
TOKENS_HINT = "If these are token ids, name the folder of their tables with --tokens."
REALIS_BY_LABEL = {canonical(realis): realis for realis in REALIS} | {NOT_ANNOTATED: None}

Line = tuple[int, str]
"""A line's number and its text."""

Faults = list[tuple[int, str]]
"""The line and the description of each fault. Parsing goes on after one, so that a single pass finds them all."""

SpanColumn = Callable[[str, Mention], str]
"""How the span of a document's mention is written."""


class Relation(NamedTuple):
    line: int
    name: str
    id: str
    members: list[str]

    @property
    def is_hopper(self) -> bool:
        return self.name.lower() == "coreference"


class Block(NamedTuple):
    """A document's part of a file."""

    document: str
    line: int
    mentions: list[Mention]
    span_columns: list[Line]  # each mention's line and its span as written
    relations: list[Relation]


def read_tbf(
    path: Path, *, encoding: str = "utf-8", only: Container[str] | None = None, hoppers: bool = True
) -> dict[str, list[Mention]]:
    """Each document's mentions, in file order. `parse_blocks` explains the options."""
    documents, faults = parse_tbf(read_text(path, encoding), only=only, hoppers=hoppers)
    refuse_first(path, faults)
    return documents


def parse_tbf(
    text: str, *, only: Container[str] | None = None, hoppers: bool = True
) -> tuple[dict[str, list[Mention]], Faults]:
    """What can be read of a file's text, and all its faults in order of line."""
    faults: Faults = []
    documents = {block.document: block.mentions for block in parse_blocks(text, faults, only=only, hoppers=hoppers)}
    return documents, sorted(faults, key=lambda fault: fault[0])


def parse_blocks(
    text: str, faults: Faults, *, only: Container[str] | None = None, hoppers: bool = True, offsets: bool = True
) -> Iterator[Block]:
    """The blocks of a file's text, adding to `faults` on the way.

    Documents that are not in `only` are left empty and unchecked. Without `hoppers` no relation line is read, and
    without `offsets` no span: the caller reads token ids from the columns.
    """
    for document, line, mention_lines, relation_lines in _blocks(text, faults):
        if only is not None and document not in only:
            mention_lines = relation_lines = []
        relations = list(_relations(relation_lines, faults)) if hoppers else []
        yield Block(document, line, *_mentions(mention_lines, relations, faults, offsets), relations)


def numbered_lines(text: str) -> Iterator[Line]:
    """Only a line feed ends a line, or a carriage return in a file that has none."""
    return enumerate(text.split("\n" if "\n" in text else "\r"), 1)


def refuse_first(path: Path, faults: Faults) -> None:
    if faults:
        line, problem = min(faults, key=lambda fault: fault[0])
        raise FileError(path, problem, line)


def _blocks(text: str, faults: Faults) -> Iterator[tuple[str, int, list[Line], list[Line]]]:
    """Each document's id, first line, mention lines and relation lines."""
    begun: dict[str, int] = {}
    name: str | None = None
    mentions: list[Line] = []
    relations: list[Line] = []

    def unclosed(name: str) -> None:
        faults.append((begun[name], f'the document "{name}" is never closed. Add {END} after its last line.'))

    for number, line in numbered_lines(text):
        if not (line := line.strip(BLANKS)):
            continue
        if line[0] != "#":
            if name is None:
                faults.append((number, f'this line is in no document. In TBF, "{BEGIN} ID" comes before it.'))
            else:
                (relations if line[0] == "@" else mentions).append((number, line))
        elif line.startswith(BEGIN):
            if name is not None:
                unclosed(name)
                yield name, begun[name], mentions, relations
            name, mentions, relations = line.removeprefix(BEGIN).strip(BLANKS), [], []
            if name in begun:
                faults.append((number, f'the document "{name}" already began on line {begun[name]}. Keep one block.'))
            begun[name] = number
        elif line.startswith(END):
            if name is None:
                faults.append((number, f"{END} closes no document. Remove it, or add the missing {BEGIN}."))
            else:
                yield name, begun[name], mentions, relations
            name = None
    if name is not None:
        unclosed(name)
        yield name, begun[name], mentions, relations


def _mentions(
    lines: list[Line], relations: list[Relation], faults: Faults, offsets: bool
) -> tuple[list[Mention], list[Line]]:
    hoppers, listed_on = _hoppers(relations, faults)
    mentions, span_columns = [], []
    unreadable: set[str] = set()  # the words of broken lines, one of which may be the id that a hopper names
    defined_on: dict[str, int] = {}
    for number, line in lines:
        columns = line.split("\t")
        if len(columns) < 7:
            problem = f"a mention needs 7 columns (run, document, id, span, text, type, realis), not {len(columns)}."
            faults.append((number, f"{problem} Are they separated by tabs?"))
            unreadable.update(re.split(r"[\s,;]+", line))
            continue
        name, text = columns[2].strip(BLANKS), columns[4]
        if (first := defined_on.setdefault(name, number)) != number:
            faults.append((number, f'the mention id "{name}" is already used on line {first}. Give each its own id.'))
        try:
            spans = _spans(columns[3], text) if offsets else ()
        except ValueError as error:
            faults.append((number, f'the span "{columns[3]}" {error}'))
            spans = ()
        mentions.append(Mention(name, spans, text, columns[5], _realis(columns[6]), hoppers.get(name)))
        span_columns.append((number, columns[3]))
    faults += [
        (number, f'the hopper names "{name}", which is no mention of this document. Correct or remove the id.')
        for name, number in listed_on.items()
        if name not in defined_on and name not in unreadable
    ]
    return mentions, span_columns


def _relations(lines: list[Line], faults: Faults) -> Iterator[Relation]:
    for number, line in lines:
        columns = line[1:].strip(BLANKS).split("\t")
        if len(columns) != 3:
            problem = f"a relation needs 3 columns (name, id, mention ids), not {len(columns)}."
            faults.append((number, f"{problem} Are they separated by tabs?"))
            continue
        members = [member.strip(BLANKS) for member in columns[2].split(",")]
        relation = Relation(number, columns[0].strip(BLANKS), columns[1], members)
        if len(members) > 1 or relation.is_hopper:
            yield relation
        else:
            faults.append((number, f'the relation "{relation.name}" has one mention. Name two, with a comma between.'))


def _hoppers(relations: list[Relation], faults: Faults) -> tuple[dict[str, str], dict[str, int]]:
    """For each mention id in a hopper, the name of that hopper and the number of its line."""
    hoppers: dict[str, str] = {}
    listed_on: dict[str, int] = {}
    taken = set()
    for number, _, hopper, members in (relation for relation in relations if relation.is_hopper):
        if hopper in taken:  # each line is a hopper, whatever its id
            hopper = f"{hopper} (line {number})"
        taken.add(hopper)
        for member in members:
            hoppers[member] = hopper
            if (first := listed_on.setdefault(member, number)) != number:
                faults.append((number, f'"{member}" is already in the hopper on line {first}. Merge the two lines.'))
    return hoppers, listed_on


def _spans(column: str, text: str) -> tuple[Span, ...]:
    """The pieces of a span. A ValueError says what is wrong with it."""
    if ";" in column:
        return tuple(span for piece in column.split(";") for span in _spans(piece, ""))
    numbers = column.split(",")
    try:
        begin, end = int(numbers[0]), int(numbers[1])
    except (ValueError, IndexError):
        raise ValueError(f'is not character offsets, such as "52,58" or "90,94;99,102". {TOKENS_HINT}') from None
    if begin < 0:
        raise ValueError("has a negative offset. Offsets count characters from 0.")
    if end <= begin:
        raise ValueError("is empty or reversed. The end is the offset after the last character.")
    if end - begin < len(numbers) and len(text.split()) == len(numbers):
        raise ValueError(f'is too short for "{text}". {TOKENS_HINT}')
    return ((begin, end),)


@lru_cache(maxsize=256)
def _realis(label: str) -> str | None:
    """The usual spelling. A label that is no realis is kept, and scored like any other."""
    return REALIS_BY_LABEL.get(canonical(label), label)


def _offsets(_document: str, mention: Mention) -> str:
    return ";".join(f"{begin},{end}" for begin, end in mention.spans)


def format_tbf(mentions: Mapping[str, Sequence[Mention]], *, run: str, span_column: SpanColumn = _offsets) -> str:
    """A block for every document, in the order given. Hoppers are renumbered.

    A confidence fills the optional columns of both the span and the type, which scorers do not read.
    """
    if not run or run[0] in "#@":
        raise SluiceError(f'"{run}" cannot name a run in TBF. Begin the name with a letter or a digit.')
    _check_name("run name", run)
    blocks = (_block_lines(document, found, run, span_column) for document, found in mentions.items())
    return "".join(f"{line}\n" for block in blocks for line in block)


def _block_lines(document: str, mentions: Sequence[Mention], run: str, span_column: SpanColumn) -> Iterator[str]:
    _check_name("document id", document)
    yield f"{BEGIN} {document}"
    hoppers: dict[str, list[str]] = {}
    for mention in mentions:
        _check_name("mention id", mention.id, reserved=",")
        words = (
            SEPARATORS.sub(" ", value) for value in (mention.text, mention.type, mention.realis or "NOT_ANNOTATED")
        )
        confidences = [] if mention.confidence is None else [str(mention.confidence)] * 2
        yield "\t".join([run, document, mention.id, span_column(document, mention), *words, *confidences])
        if mention.hopper is not None:
            hoppers.setdefault(mention.hopper, []).append(mention.id)
    for number, members in enumerate((members for members in hoppers.values() if len(members) > 1), 1):
        yield f"@Coreference\tC{number}\t{','.join(members)}"
    yield END


def _check_name(kind: str, name: str, reserved: str = "") -> None:
    """Refuse a name that would not be read back as it was written."""
    if SEPARATORS.search(name) or name != name.strip(BLANKS) or (reserved and reserved in name):
        problem = f"a tab, a line break{', a comma' if reserved else ''} or a space at either end"
        raise SluiceError(f"The {kind} {name!r} has {problem}, which TBF cannot hold. Rename it.")
