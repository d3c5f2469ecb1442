"""A document as the linkers see it: its names, and the words around them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from features import Tokens
from learners.cca import unit
from pipeline.entities.kb.embeddings import DIMENSIONS, Space
from pipeline.entities.kb.spelling import words_of
from pipeline.entities.mention import Named, by_document


@dataclass
class Document:
    names: list[Named]  # from left to right
    words: list[str]
    begins: np.ndarray  # of each word's token
    space: Space
    written: set[str]  # its tokens as they stand

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(self.words)

    @cached_property
    def _running_sums(self) -> np.ndarray:
        return np.vstack([np.zeros(DIMENSIONS), self.space.weighted(self.words)]).cumsum(axis=0)

    def context(self, name: Named, reach: int) -> np.ndarray:
        """The direction of the words within reach on both sides."""
        first, last = np.searchsorted(self.begins, [name.begin, name.end])
        sums = self._running_sums
        return unit(sums[min(last + reach, len(self.words))] - sums[last] + sums[first] - sums[max(first - reach, 0)])

    @cached_property
    def _name_vectors(self) -> tuple[dict[str, np.ndarray], np.ndarray]:
        texts = dict.fromkeys(name.text for name in self.names)
        vectors = {text: self.space.weighted(words_of(text)).sum(axis=0, dtype=float) for text in texts}
        return vectors, np.sum(list(vectors.values()), axis=0)

    def other_names(self, name: Named) -> np.ndarray:
        vectors, total = self._name_vectors
        return unit(total - vectors[name.text])


def documents(tokens: Tokens, names: Sequence[Named], space: Space) -> Iterator[Document]:
    """Those that have names."""
    doc_ids, written = tokens.doc_id.to_list(), tokens.word.to_list()
    rows = {doc_ids[first]: slice(first, last) for first, last in pairwise(tokens.table.document_bounds)}
    split, begins = {word: words_of(word) for word in set(written)}, tokens.begin
    for doc_id, own in by_document(names).items():
        span = rows.get(doc_id, slice(0))
        pieces = [split[word] for word in written[span]]
        words = [word for piece in pieces for word in piece]
        yield Document(sorted(own), words, begins[span].repeat(list(map(len, pieces))), space, set(written[span]))
