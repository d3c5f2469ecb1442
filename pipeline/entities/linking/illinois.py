"""The cross-lingual wikifier of Tsai and Roth (2016): a ranking SVM over priors and embedding similarities."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import ClassVar

import numpy as np

from learners.cca import unit
from pipeline.entities.kb.embeddings import DIMENSIONS
from pipeline.entities.kb.index import Sense
from pipeline.entities.kb.spelling import key_of
from pipeline.entities.linking.documents import Document
from pipeline.entities.linking.method import Choice, Gold, Method
from pipeline.entities.mention import Named

CANDIDATES, COST, REACHES = 10, 0.01, (30, 100, 200)
LEAST_PAIRS = 20  # of a right and a wrong candidate; with fewer the defaults stay
_LIKENESSES = (*(f"context {reach}" for reach in REACHES), "other names", "titles", "nearest title", "farthest title")
_SINGLE = {"P(title|anchor)": 1.0, "P(anchor|title)": 0.0} | {
    f"{side} {likeness}": 0.05 for side in ("English", "own") for likeness in _LIKENESSES
}
_LEFT, _RIGHT = np.triu_indices(len(_SINGLE))


class Illinois(Method):
    DEFAULTS: ClassVar = _SINGLE | {" * ".join(pair): 0.0 for pair in combinations_with_replacement(_SINGLE, 2)}

    def choices(self, document: Document) -> Iterator[Choice]:
        """From left to right. A name is NIL only if it has no candidate."""
        chosen, earlier = set(), {side: np.empty((0, DIMENSIONS), np.float32) for side in ("en", self.language)}
        for name in document.names:
            language, senses = self._candidates(name)
            if not senses:
                yield Choice([name], [None], np.zeros((1, len(self.weights))), None)
                continue
            rows = self._features(document, name, language, senses, earlier)
            best = senses[int((rows @ self.weights).argmax())].entry
            if best.id not in chosen:
                chosen.add(best.id)
                earlier = {side: np.vstack([own, self.space.title(best.id, side)]) for side, own in earlier.items()}
            yield Choice([name], [sense.entry for sense in senses], rows, best)

    def _candidates(self, name: Named) -> tuple[str, list[Sense]]:
        """By the anchors of the language or else the English ones, among the titles that both languages have."""
        for language in (self.language, "en"):
            senses = self.kb.senses(language, key_of(name.text))
            if kept := [each for each in senses if each.count and {"en", self.language} <= each.entry.titles.keys()]:
                return language, sorted(kept, key=lambda sense: -sense.count)[:CANDIDATES]
        return self.language, []

    def _features(
        self, document: Document, name: Named, language: str, senses: list[Sense], earlier: dict[str, np.ndarray]
    ) -> np.ndarray:
        """`earlier` has the vectors of the titles that were chosen so far, on each side."""
        counts = np.array([sense.count for sense in senses])
        columns = [counts / counts.sum(), counts / [self.kb.count_of(language, sense.entry) for sense in senses]]
        around = [*(document.context(name, reach) for reach in REACHES), document.other_names(name)]
        for side in ("en", self.language):
            titles = np.array([self.space.title(sense.entry.id, side) for sense in senses])
            chosen = earlier[side] if len(earlier[side]) else np.zeros((1, DIMENSIONS))
            cosines = titles @ chosen.T
            columns += [titles @ vector for vector in (*around, unit(chosen.sum(axis=0)))]
            columns += [cosines.max(axis=1), cosines.min(axis=1)]
        single = np.column_stack(columns)
        return np.hstack([single, single[:, _LEFT] * single[:, _RIGHT]])

    def fit(self, documents: Sequence[Document], gold: Gold) -> None:
        """Ranking is classifying the differences between the right candidate and each other one."""
        from scipy import sparse

        from learners.svm import Svm

        differences = []
        for choice in (choice for document in documents for choice in self.choices(document)):
            if (entry := gold.get(choice.names[0])) and entry in choice.options:
                right = choice.options.index(entry)
                differences += list(choice.rows[right] - np.delete(choice.rows, right, axis=0))
        if len(differences) >= LEAST_PAIRS:
            both_ways = sparse.csr_array(np.vstack([differences, np.negative(differences)]))
            svm = Svm(cost=COST / 2).fit(both_ways, np.repeat([1, 0], len(differences)))
            self.weights = np.zeros(len(self.weights))
            self.weights[svm.columns_] = svm.weights_[:, 1]
