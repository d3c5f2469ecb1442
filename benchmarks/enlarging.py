"""Large inputs made from a small corpus."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle

from pipeline.corpus.document import Document, Mention
from pipeline.corpus.markup import passages


def with_copies(documents: Sequence[Document]) -> Iterator[Document]:
    """The documents, then endless copies. Each has a new id and first word, so that no cache can know it."""
    yield from documents
    for number in count(1):
        for document in documents:
            start, _ = next(iter(passages(document)), (0, ""))
            word = f"Copy{number} "
            text = f"{document.text[:start]}{word}{document.text[start:]}"
            mentions = tuple(_moved(mention, len(word)) for mention in document.mentions)
            yield Document(f"{document.id}-copy-{number}", text, document.language, document.genre, mentions)


def joined(documents: Sequence[Document], nuggets: int) -> Document:
    """One document of so many nuggets, without their hoppers. Some of the documents must have events."""
    text, mentions, supply = "", list[Mention](), cycle(documents)
    while len(mentions) < nuggets:
        document = next(supply)
        for mention in document.mentions:
            mentions.append(_moved(mention, len(text))._replace(id=f"E{len(mentions) + 1}", hopper=None))
        text += f"{document.text}\n\n"
    return Document("joined", text, mentions=tuple(mentions[:nuggets]))


def _moved(mention: Mention, shift: int) -> Mention:
    return mention._replace(spans=tuple((begin + shift, end + shift) for begin, end in mention.spans), arguments=())
