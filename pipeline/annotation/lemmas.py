"""spaCy's lemmas, from a word and its tag alone. Its rules are slow, so they run as seldom as they can."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from pipeline.annotation.spacy_models import assign

if TYPE_CHECKING:
    from spacy.language import Language

RULED = ["POS", "MORPH", "LEMMA"]
ANY_WORD = "\ufffd"  # stands for all the words that no rule names


class Lemmatizer:
    def __init__(self, nlp: Language) -> None:
        self.vocab = nlp.vocab
        components: dict[str, Any] = dict(nlp.pipeline)
        self.ruler, self.lemmatizer = components["attribute_ruler"], components["lemmatizer"]
        self.named = set(_strings_in([rule["patterns"] for rule in self.ruler.patterns]))
        self.ruled: dict[tuple[str, str], np.ndarray] = {}
        self.known: dict[tuple[str, str], str] = {}
        index = self.lemmatizer.lookups.get_table("lemma_index")
        for word_class, words in list(index.items()):
            index[word_class] = set(words)  # spaCy would search a list

    def __call__(self, word: pa.DictionaryArray, tag: pa.DictionaryArray) -> pa.DictionaryArray:
        """Each token's lemma in lower case."""
        codes = word.indices.to_numpy().astype(np.int64) << 16 | tag.indices.to_numpy()
        _, examples, kinds = np.unique(codes, return_index=True, return_inverse=True)
        pairs = list(zip(*(each.take(examples).cast(pa.string()).to_pylist() for each in (word, tag)), strict=True))
        if new := [pair for pair in pairs if pair not in self.known]:
            self.known.update(zip(new, self._lemmas(new), strict=True))
        return pa.array([self.known[pair] for pair in pairs]).dictionary_encode().take(kinds)

    def _lemmas(self, pairs: list[tuple[str, str]]) -> list[str]:
        from spacy.tokens import Doc

        doc = Doc(self.vocab, [word for word, _ in pairs])
        assign(doc, np.array([self._ruled(*pair) for pair in pairs]), *RULED)
        return [token.lemma_.lower() for token in self.lemmatizer(doc)]

    def _ruled(self, word: str, tag: str) -> np.ndarray:
        key = lower if (lower := word.lower()) in self.named else ANY_WORD, tag
        if key not in self.ruled:
            from spacy.tokens import Doc

            self.ruled[key] = self.ruler(Doc(self.vocab, [key[0]], tags=[tag])).to_array(RULED)[0]
        return self.ruled[key]


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(each)
