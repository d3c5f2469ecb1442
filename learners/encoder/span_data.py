"""What the span learner reads: words with their vectors, and spans with their links."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse
from torch import Tensor

from learners.encoder.windows import Text

NONE = -1
SECTION_WORDS = 2_000


class Spans(NamedTuple):
    """In text order. A span's first and last word lie in one document."""

    first: np.ndarray
    last: np.ndarray
    label: np.ndarray  # NONE for one that was not learned

    def take(self, rows: np.ndarray | slice) -> "Spans":
        return Spans(*(column[rows] for column in self))


class Links(NamedTuple):
    """What else is decided of spans: an attribute each, and an edge to an earlier span or to the root.

    Edges are in order of their span, and each span's first is to the root, whose `antecedent` is NONE.
    """

    spans: Spans
    features: sparse.csr_array
    antecedent: np.ndarray
    span: np.ndarray
    edge_features: Iterable[sparse.csr_array]  # in parts, which may be made as they are read, and so only once
    attribute: np.ndarray  # NONE where it is not known


Describe = Callable[[Spans], Links]
"""The features of any spans, whose attributes are not known."""


@dataclass(frozen=True, eq=False)
class Words:
    """Some documents. `sentences` and `documents` hold the first word of each, and then the number of words."""

    sentences: np.ndarray
    documents: np.ndarray
    features: sparse.csr_array
    text: Callable[[int, int], Text]  # of the words from a start up to a stop
    vectors: Tensor | None = None  # from a frozen encoder; without them the network's own reads the text

    def __len__(self) -> int:
        return int(self.sentences[-1])

    @cached_property
    def sentence_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sentences) - 1), np.diff(self.sentences))

    def sections(self, documents: Sequence[int] | np.ndarray | None = None) -> list[range]:
        """The sentences of each document, or of each even part of a long one. A section's words share a topic."""
        found = []
        for number in range(len(self.documents) - 1) if documents is None else documents:
            start, stop = self.documents[number : number + 2]
            cuts = np.linspace(start, stop, -(-(stop - start) // SECTION_WORDS) + 1)
            found += [range(a, b) for a, b in pairwise(np.unique(np.searchsorted(self.sentences, cuts)).tolist())]
        return found

    def rows(self, section: range) -> range:
        return range(self.sentences[section.start], self.sentences[section.stop])
