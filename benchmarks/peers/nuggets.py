"""The peer's nuggets: mentions placed on tokens, and BIO labels both ways."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from benchmarks.peers.annotation import Sentence, Token
from benchmarks.peers.features import Nugget
from pipeline.corpus.document import Document, Mention


def nugget_on(words: list[Token], sentences: list[Sentence], mention: Mention) -> Nugget:
    head = next(word for word in words if word.head not in words)
    return Nugget(mention, words, head, sentences[head.sentence])


def gold_nuggets(document: Document, sentences: list[Sentence]) -> list[Nugget]:
    """In text order. A mention that covers no token is left out."""
    tokens = [token for sentence in sentences for token in sentence]
    found = []
    for mention in sorted(document.mentions, key=lambda mention: (mention.spans, mention.type)):
        first = bisect_right(tokens, min(mention.spans)[0], key=lambda token: token.end)
        stop = bisect_left(tokens, max(mention.spans)[1], key=lambda token: token.begin)
        if first < stop:
            found.append(nugget_on(tokens[first:stop], sentences, mention))
    return found


def encode(nuggets: list[Nugget], sentences: list[Sentence]) -> list[list[str]]:
    """A double tag is one joined label, and the longer of two overlapping nuggets wins."""
    types = defaultdict(list)
    for nugget in nuggets:
        types[tuple(nugget.words)].append(nugget.mention.type)
    labels = [["O"] * len(sentence) for sentence in sentences]
    for words in sorted(types, key=len, reverse=True):
        if all(labels[word.sentence][word.place] == "O" for word in words):
            for word in words:
                labels[word.sentence][word.place] = ("B-" if word is words[0] else "I-") + "+".join(types[words])
    return labels


def decode(labels: list[list[str]], sentences: list[Sentence]) -> list[Nugget]:
    runs: list[tuple[str, list[Token]]] = []
    for sentence, tags in zip(sentences, labels, strict=True):
        for token, tag, previous in zip(sentence, tags, ["O", *tags], strict=False):
            if tag[0] == "I" and tag[2:] == previous[2:]:
                runs[-1][1].append(token)
            elif tag != "O":
                runs.append((tag[2:], [token]))
    return [
        nugget_on(words, sentences, Mention("", ((words[0].begin, words[-1].end),), "", name))
        for joined, words in runs
        for name in joined.split("+")
    ]
