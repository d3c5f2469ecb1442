"""What a document can have that some format cannot hold, each with a way to count it."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from pipeline.corpus.document import Document, Mention
from pipeline.corpus.markup import genre_of


class Loss(NamedTuple):
    name: str
    count: Callable[[Document], int]


def _in_mentions(name: str, count: Callable[[Mention], int]) -> Loss:
    return Loss(name, lambda document: sum(map(count, document.mentions)))


def _untokenisable(document: Document) -> int:
    """Mentions that tokens would change: white space ends a piece, or is all that lies between two."""
    text = document.text
    return sum(
        any(text[begin].isspace() or text[end - 1].isspace() for begin, end in mention.spans)
        or any(not text[end:begin].strip() for (_, end), (begin, _) in pairwise(mention.spans))
        for mention in document.mentions
    )


CONFIDENCES = _in_mentions("confidences", lambda mention: mention.confidence is not None)
ARGUMENTS = _in_mentions("arguments", lambda mention: len(mention.arguments))
GAPS = _in_mentions("gaps in discontinuous spans, which were closed", lambda mention: len(mention.spans) - 1)
ENTITIES = Loss("entities", lambda document: len(document.entities))
FILLERS = Loss("fillers", lambda document: len(document.fillers))
UNANNOTATED = Loss("unannotated regions", lambda document: len(document.unannotated))
SPACES = Loss("spans with white space at the edge of a piece", _untokenisable)
LANGUAGES = Loss("documents' languages other than English", lambda document: document.language != "en")
GENRES = Loss("genres that no markup shows", lambda document: document.genre != genre_of(document.text))
