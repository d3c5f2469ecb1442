"""The peer's realis and hopper classifiers. The gold is vectorised once, and a fold is a choice of rows."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from benchmarks.peers.features import Features, Nugget, pair_features, realis_features
from features.mentions import MAX_ANTECEDENTS
from pipeline.corpus.document import Mention

Nuggets = dict[str, list[Nugget]]
"""By document, in text order."""


class Classifier:
    """A scikit-learn model over the dicts of the gold's mentions or pairs."""

    def __init__(self, model: LinearSVC | LogisticRegression, examples: Iterable[tuple[str, Features, object]]) -> None:
        self.model, self.vectorizer = model, DictVectorizer(sort=False)
        doc_ids, dicts, labels = zip(*examples, strict=True)
        self.doc_ids, self.labels = np.array(doc_ids), np.array(labels)
        matrix = self.vectorizer.fit_transform(dicts)
        self.gold = sparse.csr_array(  # LIBLINEAR takes only 32-bit indices
            (matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)), matrix.shape
        )

    def fit(self, held_out: Collection[str]) -> None:
        self.is_held_out = np.isin(self.doc_ids, list(held_out))
        self.model.fit(self.gold[~self.is_held_out], self.labels[~self.is_held_out])

    def matrix(self, dicts: list[Features] | None) -> sparse.csr_array:
        """Of these dicts, or of the held-out gold."""
        return self.gold[self.is_held_out] if dicts is None else self.vectorizer.transform(dicts or [{}])


class Realis(Classifier):
    def __init__(self, gold: Nuggets) -> None:
        examples = ((doc_id, realis_features(n), n.mention.realis) for doc_id, found in gold.items() for n in found)
        super().__init__(LinearSVC(C=1.0, dual=True, tol=0.01, random_state=0), examples)

    def decide(self, nuggets: Nuggets, *, is_gold: bool) -> Nuggets:
        dicts = None if is_gold else [realis_features(nugget) for found in nuggets.values() for nugget in found]
        values = iter(self.model.predict(self.matrix(dicts)).tolist())
        return {
            doc_id: [nugget._replace(mention=nugget.mention._replace(realis=next(values))) for nugget in found]
            for doc_id, found in nuggets.items()
        }


class Hoppers(Classifier):
    """Best-first linking: a mention joins its likeliest antecedent, if that is more likely than not."""

    def __init__(self, gold: Nuggets) -> None:
        examples = (
            (doc_id, features, ours.hopper is not None and ours.hopper == theirs.hopper)
            for doc_id, found in gold.items()
            for ours, theirs, features in _pairs(found)
        )
        super().__init__(LogisticRegression(solver="liblinear", tol=0.01, random_state=0), examples)

    def decide(self, nuggets: Nuggets, *, is_gold: bool) -> Nuggets:
        dicts = None if is_gold else [features for found in nuggets.values() for *_, features in _pairs(found)]
        scores = iter(self.model.decision_function(self.matrix(dicts)).tolist())
        return {doc_id: _link(found, scores) for doc_id, found in nuggets.items()}


def _antecedents(at: int) -> range:
    return range(max(at - MAX_ANTECEDENTS, 0), at)


def _pairs(nuggets: list[Nugget]) -> Iterator[tuple[Mention, Mention, Features]]:
    for at, nugget in enumerate(nuggets):
        for earlier in _antecedents(at):
            yield nugget.mention, nuggets[earlier].mention, pair_features(nugget, nuggets[earlier], at - earlier - 1)


def _link(nuggets: list[Nugget], scores: Iterator[float]) -> list[Nugget]:
    linked: list[Nugget] = []
    for at, nugget in enumerate(nuggets):
        score, best = max(((next(scores), earlier) for earlier in _antecedents(at)), default=(0.0, at))
        hopper = linked[best].mention.hopper if score > 0 else f"H{at}"
        linked.append(nugget._replace(mention=nugget.mention._replace(hopper=hopper)))
    return linked
