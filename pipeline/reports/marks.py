"""Nuggets as the marks of the document view."""

from collections.abc import Iterable

from evaluation.html.marks import Mark
from pipeline.corpus.document import Mention


def marks_of(mentions: Iterable[Mention]) -> list[Mark]:
    return [Mark(each.spans, each.type, each.realis, each.hopper, each.confidence) for each in mentions]
