"""Nuggets as the marks of the document view."""

from collections.abc import Iterable

from evaluation.html.marks import Mark
from pipeline.corpus.document import Mention


def marks_of(mentions: Iterable[Mention]) -> list[Mark]:
    return [Mark(mention.spans, mention.type, mention.realis, mention.hopper) for mention in mentions]
