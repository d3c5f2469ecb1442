"""The TAC EDL table: a mention on each line, in eight columns."""

import re
from collections.abc import Iterable, Mapping
from math import isfinite
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.escapes import unescape
from pipeline.corpus.findings import report_repair
from pipeline.corpus.triggers import collapse, is_overlong, overlong
from pipeline.entities.formats.rows import rows_of
from pipeline.entities.mention import KINDS, NIL, Named
from pipeline.errors import FileError, SluiceError

COLUMNS = ("run", "mention id", "text", "DOCID:START-END", "link", "type", "NAM or NOM", "confidence")
RUN = "sluice"

_SPAN = re.compile(r"(?<!\S)(\S+): ?(\d{1,10}) ?[-–] ?(\d{1,10})")


def read_tab(path: Path, documents: Iterable[Document] | None = None, *, encoding: str = "utf-8") -> list[Named]:
    """The mentions in the file's order. Given their `documents`, each is checked against its text."""
    lines = mentions_by_line(path, encoding)
    return list(lines.values()) if documents is None else placed(path, lines, documents)


def mentions_by_line(path: Path, encoding: str) -> dict[int, Named]:
    mentions = {}
    for number, line in rows_of(path, encoding, _SPAN):
        try:
            mentions[number] = _mention(line.split("\t"))
        except SluiceError as error:
            raise FileError(path, str(error), number) from None
    return mentions


def placed(path: Path, lines: Mapping[int, Named], documents: Iterable[Document]) -> list[Named]:
    """The mentions with the text that their documents have. Where most of a document's differ, its offsets are off."""
    texts = {document.id: document.text for document in documents}
    mentions: dict[int, Named] = {}
    numbers: dict[str, list[int]] = {}
    for number, mention in lines.items():
        if (text := texts.get(mention.doc_id)) is None:
            raise FileError(path, f'there is no document "{mention.doc_id}". Name the folder of its source.', number)
        if mention.end > len(text):
            problem = f"the span {_span_of(mention)} lies outside its document, which has {len(text)} characters."
            raise FileError(path, f"{problem} Is this the source that was annotated?", number)
        if is_overlong([(mention.begin, mention.end)], mention.text):
            raise FileError(path, overlong(mention.text), number)
        mentions[number] = mention._replace(text=text[mention.begin : mention.end])
        numbers.setdefault(mention.doc_id, []).append(number)
    for own in numbers.values():
        differing = [number for number in own if _letters(lines[number].text) != _letters(mentions[number].text)]
        for number in differing:
            claimed, found = collapse(lines[number].text), collapse(mentions[number].text)
            problem = f'"{claimed:.80}" is not at {_span_of(lines[number])}, which has "{found:.80}".'
            if 2 * len(differing) > len(own):
                share = f"Of that document's mentions, {len(differing)} of {len(own)} are out of place."
                advice = "Was the source saved with other line ends, and is END the last character?"
                raise FileError(path, f"{problem} {share} {advice}", number)
            report_repair(path, f"{problem} Kept the offsets.", number)
    return list(mentions.values())


def format_tab(mentions: Iterable[Named], *, run: str = RUN) -> str:
    """A mention whose link is undecided becomes a NIL cluster of its own."""
    lines = []
    for number, mention in enumerate(mentions, 1):
        if mention.doc_id.split() != [mention.doc_id]:
            problem = f"The TAC table cannot hold the document id {mention.doc_id!r}, which has white space."
            raise SluiceError(f"{problem} Rename the document, or write .jsonl.")
        link = collapse(mention.link) or f"{NIL}_M{number}"
        confidence = round(min(max(float(mention.confidence), 1e-4), 1.0), 4)  # TAC takes no zero
        cells = run, f"M{number}", collapse(mention.text), _span_of(mention), link, mention.type, mention.kind
        lines.append("\t".join([*cells, f"{confidence}\n"]))
    return "".join(lines)


def _mention(cells: list[str]) -> Named:
    if len(cells) < len(COLUMNS):
        problem = f"has {len(cells)} column{'s' * (len(cells) > 1)}, where the TAC table has {len(COLUMNS)}"
        raise SluiceError(f"{problem}, separated by tabs: {', '.join(COLUMNS)}.")
    place, link, type, kind, score = map(str.strip, cells[3:8])
    if not (span := _SPAN.fullmatch(place)):
        raise SluiceError(f'column 4 has "{place:.80}", which is no span. Write DOCID:START-END, unquoted.')
    if (begin := int(span[2])) >= (end := int(span[3]) + 1):
        raise SluiceError(f"the span {place} ends before it starts. END is its last character.")
    if not (link and type):
        raise SluiceError(f"column {'6, the type,' if link else '5, the link,'} is empty. Fill it in.")
    if kind.upper() not in KINDS:
        raise SluiceError(f'column 7 has "{kind:.80}". Write NAM for a name or NOM for a nominal.')
    try:
        if isfinite(confidence := float(score)):
            return Named(span[1], begin, end, cells[2], type.upper(), kind.upper(), link, confidence)
    except ValueError:
        pass
    raise SluiceError(f'column 8 has "{score:.80}", which is no confidence. Write a number such as 1.0.')


def _span_of(mention: Named) -> str:
    return f"{mention.doc_id}:{mention.begin}-{mention.end - 1}"


def _letters(text: str) -> str:
    """Gold respaces a mention's text, and a spreadsheet may put it in quotes."""
    return re.sub(r'[\s\x00-\x1f"]', "", unescape(text)).casefold()
