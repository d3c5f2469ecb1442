"""Checking triggers against their source, and finding the likely cause when they do not fit."""

import re
from collections.abc import Sequence
from html import unescape
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import FileError

MAX_SHIFT = 500  # characters searched on each side for a document that has moved as a whole
MAX_QUOTED = 80

_WHITE_SPACE = re.compile(r"[\s\x00-\x1f]+")


class Trigger(NamedTuple):
    """What a line of an annotation file says that the source holds."""

    text: str
    begin: int
    end: int
    line: int | None


def collapse(text: str) -> str:
    """The text with single spaces for white space and control characters, and none at its ends."""
    return _WHITE_SPACE.sub(" ", text).strip()


def fits(trigger: Trigger, source: str, shift: int = 0) -> bool:
    """Whether the source has the trigger at its offset, white space and escapes aside."""
    begin, end = trigger.begin + shift, trigger.end + shift
    if not 0 <= begin < end <= len(source):
        return False
    found = source[begin:end]
    return found == trigger.text or collapse(unescape(found)) == collapse(unescape(trigger.text))


def check_triggers(triggers: Sequence[Trigger], source: str, *, path: Path, source_path: Path) -> None:
    """Refuse the annotation file at `path` by its first misplaced trigger, with what the others suggest."""
    misplaced = [trigger for trigger in triggers if not fits(trigger, source)]
    if not misplaced:
        return
    first = misplaced[0]
    found = _quote(source[first.begin : first.end]) if first.end <= len(source) else f"only {len(source)} characters"
    raise FileError(
        path,
        f"the trigger {_quote(first.text)} is not at offset {first.begin} of {Path(*source_path.parts[-2:])}, "
        f"which has {found}.\n{_diagnose(triggers, misplaced, source)}",
        first.line,
    )


def _diagnose(triggers: Sequence[Trigger], misplaced: Sequence[Trigger], source: str) -> str:
    if len(misplaced) < len(triggers):
        subject = f"{len(misplaced)} of the {len(triggers)} triggers of this document"
    else:
        subject = f"All {len(triggers)} triggers of this document" if triggers[1:] else "The document's only trigger"
    subject += " are" if misplaced[1:] else " is"

    with_lf = source.replace("\r\n", "\n")
    for line_ends, converted in (("LF", with_lf), ("CRLF", with_lf.replace("\n", "\r\n"))):
        if all(fits(trigger, converted) for trigger in triggers):
            return f"{subject} off because the source was saved with other line ends. Convert them to {line_ends}."

    for distance in range(1, MAX_SHIFT + 1):
        if any(all(fits(trigger, source, shift) for trigger in misplaced) for shift in (distance, -distance)):
            whole_document = len(misplaced) == len(triggers)
            advice = "Was the source saved with other line ends?" if whole_document else "Was the source edited?"
            return f"{subject} {distance} character{'s' if distance > 1 else ''} off. {advice}"
    return f"{subject} out of place. Is this the source that was annotated, and do the offsets count its characters?"


def _quote(text: str) -> str:
    shown = _WHITE_SPACE.sub(" ", text[:MAX_QUOTED])
    return f'"{shown}..."' if len(text) > MAX_QUOTED else f'"{shown}"'
