"""Checking triggers against their source: the one certain repair when they do not fit, or else the likely cause."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.document import Span
from pipeline.corpus.escapes import unescape
from pipeline.corpus.findings import FileErrors, report_repair
from pipeline.errors import FileError

MAX_SHIFT = 500  # characters searched on each side for a document that has moved as a whole
MAX_LONE_SHIFT = 3
MAX_QUOTED = 80
MAX_SPARE = 1000  # characters of white space and markup that a span may have beyond its text
LONGEST_ESCAPE = 10

_WHITE_SPACE = re.compile(r"[\s\x00-\x1f]+")
_SHIFTS = [shift for distance in range(1, MAX_SHIFT + 1) for shift in (-distance, distance)]

Locate = Callable[[int, int], Span]
"""From the begin and end that an annotation file gives to the span in the source."""


class Trigger(NamedTuple):
    """What a line of an annotation file says that the source holds."""

    text: str
    begin: int
    end: int
    line: int | None


def collapse(text: str) -> str:
    """The text with single spaces for white space and control characters, and none at its ends."""
    return _WHITE_SPACE.sub(" ", text).strip()


def as_given(begin: int, end: int) -> Span:
    return begin, end


def is_overlong(spans: Sequence[Span], text: str = "") -> bool:
    """Whether the spans cannot hold just this text. If many such were read, a small file would fill the memory."""
    return sum(max(end - begin, 0) for begin, end in spans) > MAX_SPARE + LONGEST_ESCAPE * len(text)


def overlong(name: str) -> str:
    return f"the span of {_quote(name)} is far too long for it. Correct the offsets."


def fits(trigger: Trigger, source: str, locate: Locate = as_given) -> bool:
    """Whether the source has the trigger at its offset, white space and escapes aside."""
    begin, end = locate(trigger.begin, trigger.end)
    if not 0 <= begin < end <= len(source):
        return False
    if end - begin > MAX_SPARE and is_overlong([(begin, end)], trigger.text):
        return False
    found = source[begin:end]
    return found == trigger.text or collapse(unescape(found)) == collapse(unescape(trigger.text))


def fit_triggers(
    triggers: Sequence[Trigger], source: str, *, path: Path, source_path: Path, witnesses: Sequence[Trigger] = ()
) -> Locate:
    """How to read the offsets of the annotation file at `path`: as they are, or with the one repair that fits all.

    A repair is reported. Without one, `FileErrors` holds a fault for each misplaced trigger. `witnesses` are the
    file's other spans, such as arguments: they need not all fit, and only choose between repairs.
    """
    misplaced = [trigger for trigger in triggers if not fits(trigger, source)]
    if not misplaced:
        return as_given
    repairs = _best_repairs(triggers, witnesses, source)
    if len(repairs) == 1 and _is_convincing(*repairs[0], triggers, witnesses, source):
        ((locate, cause),) = repairs
        report_repair(path, f"repaired the offsets, which {cause}.")
        return locate

    problems = [_misplacement(trigger, source, source_path) for trigger in misplaced]
    problems[0] += f"\n{_diagnose(triggers, misplaced, source, ambiguous=len(repairs) > 1)}"
    raise FileErrors([FileError(path, problem, each.line) for problem, each in zip(problems, misplaced, strict=True)])


def _best_repairs(triggers: Sequence[Trigger], witnesses: Sequence[Trigger], source: str) -> list[tuple[Locate, str]]:
    """The distinct ways to place all the triggers, less those that fewer witnesses bear out."""
    ranked: dict[tuple[Span, ...], tuple[int, Locate, str]] = {}
    for locate, cause in _repairs(source):
        if all(fits(trigger, source, locate) for trigger in triggers):
            places = tuple(locate(trigger.begin, trigger.end) for trigger in triggers)
            support = sum(fits(witness, source, locate) for witness in witnesses)
            if places not in ranked or support > ranked[places][0]:
                ranked[places] = support, locate, cause
    most = max((support for support, _, _ in ranked.values()), default=0)
    return [(locate, cause) for support, locate, cause in ranked.values() if support == most]


def _is_convincing(
    locate: Locate, cause: str, triggers: Sequence[Trigger], witnesses: Sequence[Trigger], source: str
) -> bool:
    """One word can turn up by chance in the wrong source, so a shift that nothing else bears out must be small."""
    places = {(each.begin, each.end) for each in (*triggers, *witnesses) if fits(each, source, locate)}
    begin, end = min(places)
    return len(places) > 1 or "line ends" in cause or abs(locate(begin, end)[0] - begin) <= MAX_LONE_SHIFT


def _repairs(source: str) -> Iterator[tuple[Locate, str]]:
    """What can happen to a whole document. A byte-order mark that was counted is a shift by one."""
    crlf = [found.start() - number for number, found in enumerate(re.finditer("\r\n", source))]
    lf = [found.start() + number for number, found in enumerate(re.finditer("(?<!\r)\n", source))]
    for mark, also in ((0, ""), (1, " and a byte-order mark")):
        if crlf:
            yield _relined(crlf, +1, mark), f"counted LF line ends{also} where the source has CRLF"
        if lf:
            yield _relined(lf, -1, mark), f"counted CRLF line ends{also} where the source has LF"
    for shift in _SHIFTS:
        yield _shifted(shift), f"were all {_characters(shift)} too {'high' if shift < 0 else 'low'}"


def _shifted(shift: int) -> Locate:
    return lambda begin, end: (begin + shift, end + shift)


def _relined(line_ends: list[int], growth: int, mark: int) -> Locate:
    """`line_ends` are where the annotated text had those line ends that have since grown or shrunk."""

    def move(offset: int) -> int:
        return offset - mark + growth * bisect_left(line_ends, offset - mark)

    return lambda begin, end: (move(begin), move(end))


def _misplacement(trigger: Trigger, source: str, source_path: Path) -> str:
    start = source[trigger.begin : min(trigger.end, trigger.begin + MAX_QUOTED + 1)]
    found = _quote(start) if trigger.end <= len(source) else f"only {len(source)} characters"
    name = Path(*source_path.parts[-2:])
    return f"the trigger {_quote(trigger.text)} is not at offset {trigger.begin} of {name}, which has {found}."


def _diagnose(triggers: Sequence[Trigger], misplaced: Sequence[Trigger], source: str, *, ambiguous: bool) -> str:
    if len(misplaced) < len(triggers):
        subject = f"{len(misplaced)} of the {len(triggers)} triggers of this document"
    else:
        subject = f"All {len(triggers)} triggers of this document" if triggers[1:] else "The document's only trigger"
    subject += " are" if misplaced[1:] else " is"

    if ambiguous:
        return f"{subject} off, and several shifts would fit. Correct the offsets, or restore the annotated source."
    for shift in _SHIFTS:
        if all(fits(trigger, source, _shifted(shift)) for trigger in misplaced):
            return f"{subject} {_characters(shift)} off. Was the source edited?"
    return f"{subject} out of place. Is this the source that was annotated, and do the offsets count its characters?"


def _characters(shift: int) -> str:
    return f"{abs(shift)} character{'s' if abs(shift) > 1 else ''}"


def _quote(text: str) -> str:
    shown = _WHITE_SPACE.sub(" ", text[:MAX_QUOTED])
    return f'"{shown}..."' if len(text) > MAX_QUOTED else f'"{shown}"'
