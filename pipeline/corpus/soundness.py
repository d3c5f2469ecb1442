"""What must hold of a labelled document, whichever format it was read from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document, Span
from pipeline.corpus.findings import refuse, report_repair
from pipeline.errors import FileError


def sound(document: Document, path: Path) -> Document:
    """The document with its unannotated regions cut to its text. Any other flaw is a fault of the file."""
    refuse([FileError(path, f'in "{document.id}", {flaw}') for flaw in _flaws(document)])
    if all(_is_within(region, document.text) for region in document.unannotated):
        return document
    report_repair(path, f'in "{document.id}", cut an unannotated region to the {len(document.text)} characters.')
    cut = ((max(begin, 0), min(end, len(document.text))) for begin, end in document.unannotated)
    return replace(document, unannotated=tuple((begin, end) for begin, end in cut if begin < end))


def _flaws(document: Document) -> Iterator[str]:
    for name, count in Counter(mention.id for mention in document.mentions).items():
        if count > 1:
            yield f'{count} mentions have the id "{name}". Give each its own.'
    for mention in document.mentions:
        if not mention.type:
            yield f'the mention "{mention.id}" has no type. Give one, such as Conflict_Attack.'
    spans = [(mention.id, span) for mention in document.mentions for span in mention.spans]
    spans += [(each.id, each.head) for entity in document.entities for each in entity.mentions if each.head]
    for name, span in spans:
        if not _is_within(span, document.text):
            yield f'"{name}" is at {span}, which is empty or outside the {len(document.text)} characters. Correct it.'
    for begin, end in document.unannotated:
        if end < begin:
            yield f"the unannotated region {begin},{end} ends before it begins. Correct it."


def _is_within(span: Span, text: str) -> bool:
    return 0 <= span[0] < span[1] <= len(text)
