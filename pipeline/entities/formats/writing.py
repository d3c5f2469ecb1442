"""Entity mentions as a TAC table, JSON Lines or a page, whole or not at all."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from evaluation.html.content import Marking, Text, Wording
from evaluation.html.marks import Mark, pack_marks, without_gold
from pipeline.corpus.document import Document
from pipeline.entities.formats.tab import format_tab
from pipeline.entities.mention import Named, by_document
from pipeline.errors import FileError
from pipeline.runtime.files import write_text

WORDING = Wording(mark="mention", group="entity", status="entry")

_LINE_BREAKS = {ord(each): f"\\u{ord(each):04x}" for each in "\x85\u2028\u2029"}  # many readers split lines there


def write_entities(mentions: Iterable[Named], documents: Iterable[Document], path: Path) -> None:
    """The suffix of `path` picks the format."""
    check_output(path)
    write_text(path, _FORMATS[path.suffix.lower()](sorted(mentions), documents))


def check_output(path: Path) -> None:
    """Refuse a path that cannot be written, before any work is done."""
    if path.suffix.lower() not in _FORMATS:
        raise FileError(path, f"does not say which format to write. End the name in {' or '.join(_FORMATS)}.")
    if path.is_dir():
        raise FileError(path, "is a folder. Name a file.")


def marks_of(mentions: Iterable[Named]) -> list[Mark]:
    """For the document view, whose second label is the link, with all NILs alike."""
    return [
        Mark(
            ((each.begin, each.end),),
            f"{each.type}/{each.kind}",
            each.link if each.is_linked else "NIL",
            each.link or None,
            each.confidence,
        )
        for each in mentions
    ]


def _format_jsonl(mentions: Sequence[Named], documents: Iterable[Document]) -> str:
    found = by_document(mentions)
    records = (
        {"id": each.id, "text": each.text, "language": each.language, "genre": each.genre}
        | {
            "entity_mentions": [
                dict(zip(Named._fields[1:], mention[1:], strict=True)) for mention in found.get(each.id, ())
            ]
        }
        for each in documents
    )
    return "".join(f"{json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS)}\n" for record in records)


def _format_html(mentions: Sequence[Named], documents: Iterable[Document]) -> str:
    from evaluation.html.page import render_page

    found, texts = by_document(mentions), [Text(document.id, document.text) for document in documents]
    marks = pack_marks({text.id: without_gold(marks_of(found.get(text.id, ()))) for text in texts}, has_gold=False)
    return render_page("Entities", markings=[Marking("Entities", texts, marks)], wording=WORDING)


_FORMATS: dict[str, Callable[[Sequence[Named], Iterable[Document]], str]] = {
    ".tab": lambda mentions, _: format_tab(mentions),
    ".jsonl": _format_jsonl,
    ".html": _format_html,
}
