"""Spans beside the plain trigger: the pieces of a discontinuous one, and the spans of arguments."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.corpus.document import Span
from pipeline.corpus.findings import report_repair
from pipeline.corpus.triggers import Locate, Trigger, fits, is_overlong, overlong
from pipeline.errors import FileError


def text_at(source: str, spans: Sequence[Span]) -> str:
    """A mention's text: its pieces, with a space between them."""
    return " ".join(source[begin:end] for begin, end in spans)


def piece_triggers(text: str, spans: Sequence[Span], line: int | None) -> Iterator[Trigger]:
    """A trigger to check for each piece of a mention, whose text is as `text_at` gives it."""
    done = 0
    for begin, end in spans[:-1]:
        length = max(end - begin, 0)
        yield Trigger(text[done : done + length], begin, end, line)
        done += length + 1
    yield Trigger(text[done:], *spans[-1], line)


def place_argument(argument: Trigger, source: str, locate: Locate, path: Path) -> Span:
    """Where an entity mention or a filler lies. Real corpora have some that are a little off, so those are kept."""
    begin, end = locate(argument.begin, argument.end)
    if not 0 <= begin < end <= len(source):
        problem = f"the span {argument.begin},{argument.end} is not within the {len(source)} characters of the text."
        raise FileError(path, f"{problem} Correct its offsets.", argument.line)
    if is_overlong([(begin, end)], argument.text):
        raise FileError(path, overlong(argument.text), argument.line)
    if not fits(argument, source, locate):
        report_repair(path, f"read {argument.text!r} as {source[begin:end]!r}, which is at its offsets.", argument.line)
    return begin, end
