"""Hoppers by similarity: from left to right, an event joins the most similar earlier one, barring a conflict."""

import numpy as np

from features import Mentions, Tokens
from features.semantics import argument
from features.tokens import NONE
from pipeline.events.alignment import Found, align
from pipeline.events.dataless.slots import predicates_of
from pipeline.events.dataless.vectors import BATCH, Events, average_terms, products
from pipeline.events.examples import Question
from pipeline.events.hoppers.labels import edges_of, with_hoppers
from pipeline.events.weights import Weights

PERSON, ORGANISATION, PLACE = 1, 2, 4
KINDS = {
    "PERSON": PERSON,
    "ORG": ORGANISATION,
    "NORP": PERSON | ORGANISATION,
    "GPE": ORGANISATION | PLACE,
    "LOC": PLACE,
    "FAC": PLACE,
}
"""The set of types that a name may have. Any other argument may have all."""


def fit(tokens: Tokens, examples: Found, *, space: str, vector: str) -> Weights:
    """Examples have no hoppers, so the cut-off lies midway between pairs with the same trigger and the other pairs."""
    triggers = align(tokens, examples)
    vectors = Events.of(triggers, space, vector).vectors()
    averages, lemmas = average_terms(vectors), triggers.head.lemma.codes
    similarity, is_same = products(vectors, vectors, averages), lemmas[:, None] == lemmas
    cut = (similarity[is_same].mean() + similarity[~is_same].sum() / max((~is_same).sum(), 1)) / 2
    return Weights({}, {"space": space, "vector": vector, "averages": averages, "cut": float(cut)})


def predict(weights: Weights, question: Question) -> Found:
    found, clusters = question.found, np.arange(len(question.found))
    antecedent, mention = edges_of(found)
    antecedent, mention = antecedent[antecedent != NONE], mention[antecedent != NONE]
    if len(mention) and len(question.tokens):
        mentions = align(question.tokens, found)
        similarity = similarities(weights, mentions, antecedent, mention)
        links = np.flatnonzero((similarity >= weights.facts["cut"]) & ~in_conflict(mentions, antecedent, mention))
        for link in links[np.lexsort((similarity[links], mention[links]))].tolist():  # a mention's best comes last
            clusters[mention[link]] = clusters[antecedent[link]]
    return with_hoppers(found, clusters)


def similarities(weights: Weights, mentions: Mentions, antecedent: np.ndarray, mention: np.ndarray) -> np.ndarray:
    """The cosine of each pair. They come in order of `mention`."""
    events, found = Events.of(mentions, weights.facts["space"], weights.facts["vector"]), []
    for pairs in np.split(np.arange(len(mention)), np.flatnonzero(np.diff(mention // (BATCH // 4))) + 1):
        first = antecedent[pairs].min()
        vectors = events.vectors(slice(first, mention[pairs[-1]] + 1))
        found.append(
            products(vectors, vectors, weights.facts["averages"])[antecedent[pairs] - first, mention[pairs] - first]
        )
    return np.concatenate(found)


def in_conflict(mentions: Mentions, antecedent: np.ndarray, mention: np.ndarray) -> np.ndarray:
    """Where the subjects, or the objects, share no type; and for the two halves of a double tag."""
    predicates, first = predicates_of(mentions), mentions.table.first
    found = (first[antecedent] == first[mention]) | (first[antecedent] == NONE) | (first[mention] == NONE)
    for slot in ("subject", "object"):
        names = argument(predicates, slot).entity
        kinds = np.array([KINDS.get(name, ~0) for name in names.vocabulary.strings])[names.codes]
        found |= kinds[antecedent] & kinds[mention] == 0
    return found
