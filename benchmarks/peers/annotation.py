"""The peer's annotation: spaCy and NLTK's WordNet, copied into plain objects, which are faster to read than spaCy's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import spacy
from thinc.api import NumpyOps, set_current_ops
from threadpoolctl import threadpool_limits

from features.token.senses import SELECTED_SENSES
from pipeline.annotation.chunks import Chunk, chunks
from pipeline.annotation.resources import NLTK_DATA, SPACY_ENGLISH
from pipeline.annotation.wordnet_table import SENSES, open_wordnet
from pipeline.corpus.document import Document

BATCH_DOCUMENTS = 16  # a batch has the paragraphs of so many documents, on average
WORD_CLASSES = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


class Entry(NamedTuple):
    """What WordNet says of a lemma in one word class."""

    supersense: str = ""
    synsets: frozenset[str] = frozenset()
    synonyms: Sequence[str] = []
    derived_forms: Sequence[str] = []
    selected_senses: Sequence[str] = []


@dataclass(slots=True, eq=False)
class Token:
    word: str
    lemma: str
    tag: str
    relation: str
    entity: str
    begin: int
    end: int
    sentence: int  # in the document
    place: int  # in the sentence
    entry: Entry = field(default=Entry())
    head: Token | None = None
    children: list[Token] = field(default_factory=list)


Sentence = list[Token]


def load_spacy() -> spacy.Language:
    """The features use every component but the spare sentence splitter."""
    set_current_ops(NumpyOps(use_blis=False))
    return spacy.load(next(SPACY_ENGLISH.path.glob("*/config.cfg")).parent, exclude=["senter"])


def parse(
    documents: Sequence[Document], *, processes: int = 1, batch: int = BATCH_DOCUMENTS
) -> Iterator[tuple[Document, list[Sentence]]]:
    """Lazily, so that spaCy's other processes go on while the caller works."""
    nlp, pieces = load_spacy(), [list(chunks(document)) for document in documents]
    if processes > 1:
        threadpool_limits(1)
        nlp.add_pipe("doc_cleaner")  # or each token's vector is sent back too
    texts = [piece.text for own in pieces for piece in own]
    docs = nlp.pipe(texts, batch_size=max(batch * len(texts) // len(documents), 1), n_process=processes)
    for document, own in zip(documents, pieces, strict=True):
        spans = [(span, piece) for piece in own for span in next(docs).sents]
        yield document, [_copy_sentence(span, piece, number) for number, (span, piece) in enumerate(spans)]


def _copy_sentence(span: Any, piece: Chunk, number: int) -> Sentence:
    sentence, heads = [], []
    for place, word in enumerate(span):
        begin, end = int(piece.offsets[word.idx]), int(piece.offsets[word.idx + len(word) - 1]) + 1
        labels = (word.text, word.lemma_.lower(), word.tag_, word.dep_, word.ent_type_)
        sentence.append(Token(*labels, begin, end, number, place))
        heads.append(word.head.i - span.start)
    for token, head in zip(sentence, heads, strict=True):
        if head != token.place:
            token.head = sentence[head]
            token.head.children.append(token)
    return sentence


@cache
def _wordnet() -> Any:
    return open_wordnet(NLTK_DATA.path)


@cache
def _parents(synset: Any) -> list[Any]:
    return synset.hypernyms() + synset.instance_hypernyms()


@cache
def _look_up(word: str, word_class: str) -> Entry:
    if not (lemmas := _wordnet().lemmas(word, word_class)[:SENSES]):
        return Entry()
    synsets = [lemma.synset() for lemma in lemmas]
    ancestry = synsets[:1]
    for synset in ancestry:
        ancestry += [parent for parent in _parents(synset) if parent not in ancestry]
    return Entry(
        synsets[0].lexname(),
        frozenset(synset.name() for synset in synsets),
        sorted({name.lower() for synset in synsets for name in synset.lemma_names()}),
        sorted({form.name().lower() for lemma in lemmas for form in lemma.derivationally_related_forms()}),
        [synset.name() for synset in ancestry if synset.name() in SELECTED_SENSES],
    )


def add_wordnet(sentences: Iterable[Sentence]) -> None:
    for token in chain.from_iterable(sentences):
        if word_class := WORD_CLASSES.get(token.tag[:2]):
            token.entry = _look_up(token.lemma, word_class)
