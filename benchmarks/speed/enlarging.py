"""Large inputs made from small corpora."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle
from random import Random

from pipeline.corpus.document import Document, Mention, Span

SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
WORD = re.compile(r"(?<= )[a-z]{3,}\b")
INVENTED = 0.25  # of the words that are put in: about one token in a hundred, so that the vocabulary keeps growing


class Rewriter:
    """Changes a word of each sentence for another as long, so that offsets hold and no cache can know the copy."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.random, self.words = Random(0), dict[int, list[str]]()
        for word in sorted({word for text in texts for word in WORD.findall(text)}):
            self.words.setdefault(len(word), []).append(word)

    def __call__(self, text: str, spared: Sequence[Span]) -> str:
        def rewritten(sentence: re.Match[str]) -> str:
            words = WORD.finditer(text, *sentence.span())
            if not (free := [w for w in words if not any(a < w.end() and w.start() < b for a, b in spared)]):
                return sentence[0]
            begin, end = self.random.choice(free).span()
            word = self.random.choice(self.words[end - begin])
            if self.random.random() < INVENTED:
                word = "".join(self.random.sample(word, len(word)))
            return text[sentence.start() : begin] + word + text[end : sentence.end()]

        return SENTENCE.sub(rewritten, text)


def with_copies(documents: Sequence[Document], spared: dict[str, list[Span]] | None = None) -> Iterator[Document]:
    """The documents, then endless rewritten copies, which keep the nuggets and any spans `spared` by document id."""
    yield from documents
    rewrite = Rewriter(document.text for document in documents)
    for number in count(1):
        for document in documents:
            spans = [span for mention in document.mentions for span in mention.spans]
            text = rewrite(document.text, spans + (spared or {}).get(document.id, []))
            yield replace(document, id=f"{document.id}-copy{number}", text=text)


def original_id(copy: Document) -> str:
    return copy.id.partition("-copy")[0]


def recut(texts: Iterable[str], length: int) -> Iterator[str]:
    """The same sentences in texts of about this length."""
    whole, begin = "\n\n".join(text.strip() for text in texts), 0
    for end in (found.end() for found in re.finditer(r"[.!?]\s+|\n+", whole)):
        if end - begin >= length:
            yield whole[begin:end]
            begin = end


def with_mistakes(gold: Sequence[Mention], random: Random) -> list[Mention]:
    """As many mentions as the gold has, with a share of each kind of mistake."""

    def distorted(mention: Mention, other: Mention) -> Mention:
        wrong = {name: getattr(other, name) for name in ("type", "realis", "hopper") if random.random() < 0.2}
        return _moved(mention, random.choices([0, 3, 10], weights=[8, 1, 1])[0])._replace(**wrong)

    return list(map(distorted, gold, random.choices(gold, k=len(gold))))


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
