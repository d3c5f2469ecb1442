"""A trained system, taking its three decisions in turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import numpy as np

from features import Tokens
from features.matrix import FeatureMatrix, bounds_of, with_shared_columns
from features.mentions import Edges, in_parts
from pipeline.corpus.document import Mention
from pipeline.events.alignment import Found, rows_of
from pipeline.events.confidence import Curve, calibrated
from pipeline.events.examples import METHOD_COLUMNS, Question
from pipeline.events.extraction import columns_for, matrix_of
from pipeline.events.system import method_module
from pipeline.events.weights import Weights


@dataclass(frozen=True)
class Extractor:
    families: Mapping[str, list[str]]  # of each decision
    weights: Mapping[str, Weights]
    calibration: Curve | None = None  # without it nuggets have no confidence

    @classmethod
    def load(
        cls, families: Mapping[str, list[str]], folders: Mapping[str, Path], calibration: Curve | None = None
    ) -> Extractor:
        return cls(families, {decision: Weights.load(folder) for decision, folder in folders.items()}, calibration)

    @property
    def columns(self) -> list[str]:
        own = (column for weights in self.weights.values() for column in weights.facts.get("columns", ()))
        return [*METHOD_COLUMNS, *own, *columns_for(*self.families.values())]

    def find_events(
        self,
        tokens: Tokens,
        texts: Mapping[str, str],
        features: FeatureMatrix | None = None,
        *,
        threshold: float | None = None,
    ) -> Found:
        """All three decisions. `features` are the tokens', where they have been extracted already.

        With a `threshold`, which needs a calibration, the nuggets are all candidates of that confidence or more.
        """
        question = Question(tokens, [], features or matrix_of(self.families["nuggets"], tokens), texts)
        candidates = propose(self.weights["nuggets"], question, rejected=threshold is not None)
        found = calibrated(candidates, self.calibration, threshold)
        return self.decide_hoppers(tokens, self.decide_realis(tokens, found))

    def decide_realis(self, tokens: Tokens, found: Found) -> Found:
        return self._decide("realis", tokens, found)

    def decide_hoppers(self, tokens: Tokens, found: Found) -> Found:
        return self._decide("hoppers", tokens, found)

    def _decide(self, decision: str, tokens: Tokens, found: Found) -> Found:
        rows = rows_of(decision, tokens, found)
        parts = in_parts(rows) if isinstance(rows, Edges) else [rows]
        features = _stacked([matrix_of(self.families[decision], part) for part in parts])
        return decide(decision, self.weights[decision], Question(tokens, found, features, {}))


def decide(decision: str, weights: Weights, question: Question) -> Found:
    """The mentions after one decision."""
    return import_module(method_module(decision, weights.facts["method"])).predict(weights, question)


def propose(weights: Weights, question: Question, *, rejected: bool) -> Found:
    """The nuggets that `decide` gives, with their raw scores, and with `rejected` the next best as well."""
    method = import_module(method_module("nuggets", weights.facts["method"]))
    return method.propose(weights, question, rejected=rejected)


def by_document(found: Found, doc_ids: Iterable[str]) -> dict[str, list[Mention]]:
    """Each document's mentions, numbered in text order."""
    documents: dict[str, list[Mention]] = {doc_id: [] for doc_id in doc_ids}
    for doc_id, mention in found:
        documents[doc_id].append(mention._replace(id=f"E{len(documents[doc_id]) + 1}"))
    return documents


def _stacked(parts: list[FeatureMatrix]) -> FeatureMatrix:
    if len(parts) == 1:
        return parts[0]
    parts = list(with_shared_columns(parts))
    indptr = bounds_of(np.concatenate([part.sizes for part in parts]))
    return FeatureMatrix(indptr, np.concatenate([part.indices for part in parts]), parts[-1].ids)
