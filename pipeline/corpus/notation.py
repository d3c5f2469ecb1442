"""A short inline notation for events: `{killed|attack#raid+die/other}` is a trigger with two tags.

A tag is a TAC subtype, then optionally `/realis` (Actual without it) and `#hopper` (one of its own without it).
"""

import re
from pathlib import Path

from pipeline.corpus.document import Document, Mention, Span
from pipeline.corpus.folders import document_id
from pipeline.corpus.markup import genre_of
from pipeline.corpus.ontology import TAC_TYPES, canonical_realis
from pipeline.errors import FileError, SluiceError, unknown
from pipeline.runtime.files import read_text

_TYPES = {name.partition("_")[2].lower(): name for name in TAC_TYPES}
_NUGGET_OR_BRACE = re.compile(r"\{(?P<trigger>[^{}|]+)\|(?P<tags>[^{}|]+)\}|[{}]")
_TAG = re.compile(r"(?P<subtype>[\w-]+)(?:/(?P<realis>\w+))?(?:#(?P<hopper>[\w-]+))?")


def read_notation(path: Path) -> Document:
    """The document that a file of notation stands for: its text less the notation, and its mentions."""
    notation = read_text(path).replace("\r\n", "\n")
    mentions: list[Mention] = []
    removed = 0
    for nugget in _NUGGET_OR_BRACE.finditer(notation):
        try:
            if not (trigger := nugget["trigger"]):
                raise SluiceError(f'this "{nugget[0]}" is not part of a nugget. Write one as {{raided|attack}}.')
            begin = nugget.start() - removed
            for tag in nugget["tags"].split("+"):
                mentions.append(tagged_mention(f"em-{len(mentions) + 1}", (begin, begin + len(trigger)), trigger, tag))
        except SluiceError as error:
            raise FileError(path, str(error), notation.count("\n", 0, nugget.start()) + 1) from None
        removed += len(nugget[0]) - len(trigger)
    text = _NUGGET_OR_BRACE.sub(r"\g<trigger>", notation)
    return Document(document_id(path), text, genre=genre_of(text), mentions=tuple(mentions))


def tagged_mention(name: str, span: Span, trigger: str, tag: str) -> Mention:
    if not (parts := _TAG.fullmatch(tag)):
        raise SluiceError(f'"{tag}" is not a tag. Write one as subtype/realis#hopper; the last two are optional.')
    if parts["subtype"] not in _TYPES:
        raise unknown("subtype", parts["subtype"], _TYPES)
    realis = canonical_realis(parts["realis"] or "actual")
    return Mention(name, (span,), trigger, _TYPES[parts["subtype"]], realis, parts["hopper"])
