"""The peer's annotation: spaCy and NLTK's WordNet, copied into plain objects, which are faster to read than spaCy's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import spacy
from thinc.api import NumpyOps, set_current_ops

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


def parse(documents: Sequence[Document]) -> dict[str, list[Sentence]]:
    set_current_ops(NumpyOps(use_blis=False))
    nlp = spacy.load(next(SPACY_ENGLISH.path.glob("*/config.cfg")).parent, exclude=["senter"])
    pieces = [chunk for document in documents for chunk in chunks(document)]
    parsed: dict[str, list[Sentence]] = {document.id: [] for document in documents}
    batch_size = max(BATCH_DOCUMENTS * len(pieces) // len(documents), 1)
    for piece, doc in zip(pieces, nlp.pipe((piece.text for piece in pieces), batch_size=batch_size), strict=True):
        sentences = parsed[piece.doc_id]
        for span in doc.sents:
            sentences.append(_copy_sentence(span, piece, len(sentences)))
    return parsed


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


def add_wordnet(parsed: dict[str, list[Sentence]]) -> None:
    wordnet = open_wordnet(NLTK_DATA.path)

    @cache
    def parents(synset: Any) -> list[Any]:
        return synset.hypernyms() + synset.instance_hypernyms()

    @cache
    def look_up(word: str, word_class: str) -> Entry:
        if not (lemmas := wordnet.lemmas(word, word_class)[:SENSES]):
            return Entry()
        synsets = [lemma.synset() for lemma in lemmas]
        ancestry = synsets[:1]
        for synset in ancestry:
            ancestry += [parent for parent in parents(synset) if parent not in ancestry]
        return Entry(
            synsets[0].lexname(),
            frozenset(synset.name() for synset in synsets),
            sorted({name.lower() for synset in synsets for name in synset.lemma_names()}),
            sorted({form.name().lower() for lemma in lemmas for form in lemma.derivationally_related_forms()}),
            [synset.name() for synset in ancestry if synset.name() in SELECTED_SENSES],
        )

    for token in (token for sentences in parsed.values() for sentence in sentences for token in sentence):
        if word_class := WORD_CLASSES.get(token.tag[:2]):
            token.entry = look_up(token.lemma, word_class)
