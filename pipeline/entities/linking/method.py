"""What the two linkers have in common."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from pipeline.entities.kb.embeddings import Space
from pipeline.entities.kb.index import Entry, KnowledgeBase
from pipeline.entities.linking.documents import Document
from pipeline.entities.mention import Named

Gold = Mapping[Named, Entry | None]
"""Each name's entry, or None for NIL. A name whose link the knowledge base lacks is absent."""


class Choice(NamedTuple):
    """Names that get one link, with a row of features for each option. None is NIL."""

    names: list[Named]
    options: Sequence[Entry | None]
    rows: np.ndarray
    best: Entry | None


class Method:
    """`weights` start as defaults that need no training. `aliases` counts the training links of each name's key."""

    DEFAULTS: ClassVar[dict[str, float]]

    def __init__(self, kb: KnowledgeBase, language: str) -> None:
        self.kb, self.language, self.space = kb, language, Space(kb, language)
        self.weights = np.array(list(self.DEFAULTS.values()), float)
        self.aliases: dict[str, dict[str, int]] = {}

    def choices(self, document: Document) -> Iterator[Choice]:
        raise NotImplementedError

    def fit(self, documents: Sequence[Document], gold: Gold) -> None:
        raise NotImplementedError
