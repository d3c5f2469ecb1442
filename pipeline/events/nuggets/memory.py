"""Token features that depend on labels, and so are made inside a fold: a gazetteer, and the last events."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from features import Column, Feature, Tokens, feature
from pipeline.events.nuggets.labels import Types

Spans = Mapping[tuple[int, int], Types]


def learn_gazetteer(tokens: Tokens, spans: Spans) -> tuple[dict[str, list[str]], list[Feature]]:
    """The lemmas of each type's triggers, and the training tokens' features.

    A document's own triggers do not count for it, or the list would be right in training as it never is afterwards.
    """
    words = [(at, name) for (first, last), names in spans.items() for at in range(first, last + 1) for name in names]
    triggers = tokens.at(np.array([at for at, _ in words], np.intp))
    documents: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for (_, name), lemma, document in zip(words, triggers.lemma.to_list(), triggers.document.tolist(), strict=True):
        documents[name][lemma].add(document)
    lemmas, document_of, features = tokens.lemma, tokens.document, []
    for name, found in documents.items():
        only = {lemma: next(iter(places)) for lemma, places in found.items() if len(places) == 1}
        sole_source = np.array([only.get(lemma, -1) for lemma in lemmas.vocabulary.strings])[lemmas.codes]
        features.append(_listed(name, lemmas.isin(found) & (sole_source != document_of)))
    return {name: sorted(found) for name, found in documents.items()}, features


def gazetteer_features(tokens: Tokens, gazetteer: Mapping[str, Sequence[str]]) -> list[Feature]:
    return [_listed(name, tokens.lemma.isin(lemmas)) for name, lemmas in gazetteer.items()]


def history_features(tokens: Tokens, spans: Spans, length: int) -> Iterator[Feature]:
    """The types of the document's last events before each token's sentence."""
    firsts = np.array([first for (first, _), names in spans.items() for _ in names], np.intp)
    names = Column.of([*(name for names in spans.values() for name in names), ""])
    earlier = np.searchsorted(firsts, tokens.table.sentence_bounds[tokens.sentence])
    available = earlier - np.searchsorted(firsts, tokens.table.document_bounds[tokens.document])
    for back in range(1, length + 1):
        yield last_event(back, names.take(np.where(available >= back, earlier - back, -1)))


def last_event(back: int, types: Column) -> Feature:
    return feature(f"event[-{back}]", types)


def _listed(name: str, where: np.ndarray) -> Feature:
    return feature(f"gazetteer:{name}", where=where)
