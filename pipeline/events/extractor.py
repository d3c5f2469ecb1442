"""A trained system, taking its three decisions in turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from features import Tokens
from features.matrix import FeatureMatrix
from pipeline.corpus.document import Mention
from pipeline.events import hoppers, nuggets, realis
from pipeline.events.alignment import Found, rows_of
from pipeline.events.extraction import columns_for, matrix_of
from pipeline.events.weights import Weights


@dataclass(frozen=True)
class Extractor:
    families: Mapping[str, list[str]]  # of each decision
    weights: Mapping[str, Weights]

    @classmethod
    def load(cls, families: Mapping[str, list[str]], folders: Mapping[str, Path]) -> Extractor:
        return cls(families, {decision: Weights.load(folder) for decision, folder in folders.items()})

    @property
    def columns(self) -> list[str]:
        return columns_for(name for names in self.families.values() for name in names)

    def find_events(self, tokens: Tokens, texts: Mapping[str, str], features: FeatureMatrix | None = None) -> Found:
        """All three decisions. `features` are the tokens', where they have been extracted already."""
        features = features or self._matrix("nuggets", tokens, [])
        found = nuggets.predict(self.weights["nuggets"], tokens, self.weights["nuggets"].scores(features), texts)
        return self.decide_hoppers(tokens, self.decide_realis(tokens, found))

    def decide_realis(self, tokens: Tokens, found: Found) -> Found:
        return realis.predict(self.weights["realis"], found, self._matrix("realis", tokens, found))

    def decide_hoppers(self, tokens: Tokens, found: Found) -> Found:
        return hoppers.predict(self.weights["hoppers"], found, self._matrix("hoppers", tokens, found))

    def _matrix(self, decision: str, tokens: Tokens, found: Found) -> FeatureMatrix:
        return matrix_of(self.families[decision], rows_of(decision, tokens, found))


def by_document(found: Found, doc_ids: Iterable[str]) -> dict[str, list[Mention]]:
    """Each document's mentions, numbered in text order."""
    documents: dict[str, list[Mention]] = {doc_id: [] for doc_id in doc_ids}
    for doc_id, mention in found:
        documents[doc_id].append(mention._replace(id=f"E{len(documents[doc_id]) + 1}"))
    return documents
