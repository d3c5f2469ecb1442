"""Nuggets by similarity: each predicate takes the nearest type, if that is near enough."""

from dataclasses import asdict
from typing import Any

import numpy as np
from scipy import sparse

from features import Column, Mentions, Tokens
from features.mentions import MentionTable
from learners.calibration import Calibration
from pipeline.events.alignment import Found, align
from pipeline.events.dataless.vectors import BATCH, Block, Events, Vectors, average_terms, means, products
from pipeline.events.examples import Question
from pipeline.events.nuggets.labels import as_mentions
from pipeline.events.weights import Weights

PARTS = ("data", "indices", "indptr")
ABOUT_THE_BEST = 0.98


def fit(tokens: Tokens, examples: Found, *, space: str, vector: str, sense: float = 0) -> Weights:
    """Each type's mean, and the cut-off with the best F1 when each example in turn is left out.

    A few examples have too few other predicates to reject, so the cut-off is at least half of the similarity that any
    example has to its own type.
    """
    names, labels = np.unique([mention.type for _, mention in examples], return_inverse=True)
    triggers, embedding = align(tokens, examples), (space, vector, sense)
    vectors = Events.of(triggers, *embedding).vectors()
    averages, types = average_terms(vectors), means(vectors, labels)
    lengths = np.sqrt(products(types, types, averages).diagonal())
    similarity, is_right = left_out(triggers, labels, vectors, embedding)
    own = (products(vectors, types, averages) / lengths)[np.arange(len(labels)), labels]
    cut = max(best_cut(similarity, is_right, len(examples)), float(own.min()) / 2)
    facts: dict[str, Any] = {"embedding": embedding, "types": names.tolist(), "averages": averages, "cut": cut}
    facts["calibration"] = asdict(Calibration.fit(similarity - cut, is_right))
    facts["widths"] = {name: int(block.vectors.shape[1]) for name, block in types.items()}
    arrays = {f"{name}.{part}": getattr(block.vectors, part) for name, block in types.items() for part in PARTS}
    return Weights(arrays | {f"{name}.filled": b.filled for name, b in types.items()} | {"lengths": lengths}, facts)


def left_out(
    triggers: Mentions, labels: np.ndarray, vectors: Vectors, embedding: tuple[str, str, float]
) -> tuple[np.ndarray, np.ndarray]:
    """How near the nearest type is, and whether it is right, for each trigger and each of the other predicates."""
    tokens, averages = triggers.table.tokens, average_terms(vectors)
    members = np.eye(labels.max() + 1)[labels]
    among = products(vectors, vectors, averages)
    sums = among @ members
    squares = (members * sums).sum(axis=0)
    less_one = members * among.diagonal()[:, None]
    own = (sums - less_one) / np.sqrt((squares - 2 * members * sums + less_one).clip(1e-6))
    others = np.setdiff1d(_candidates(tokens), triggers.words.index)
    rest = products(Events.of(_single(tokens, others), *embedding).vectors(), means(vectors, labels), averages)
    rest *= members.sum(axis=0) / np.sqrt(squares)
    is_right = np.append(own.argmax(axis=1) == labels, np.zeros(len(others), bool))
    return np.append(own.max(axis=1), rest.max(axis=1)), is_right


def best_cut(similarity: np.ndarray, is_right: np.ndarray, gold: int) -> float:
    """The middle of the cut-offs whose F1 is about the best, since its peak is flat."""
    order = np.argsort(-similarity, kind="stable")
    f1 = np.cumsum(is_right[order]) / (np.arange(len(order)) + 1 + gold)
    best, falling = np.flatnonzero(f1 >= ABOUT_THE_BEST * f1.max()), np.append(similarity[order], 0)
    return float(falling[best[0]] + falling[best[-1] + 1]) / 2


def predict(weights: Weights, question: Question) -> Found:
    return propose(weights, question, rejected=False)


def propose(weights: Weights, question: Question, *, rejected: bool) -> Found:
    """A raw score is the similarity less the cut-off. With `rejected`, every predicate is given."""
    tokens, facts = question.tokens, weights.facts
    if not len(rows := _candidates(tokens)):
        return []
    similarity = similarities(weights, _single(tokens, rows))
    leads = similarity.max(axis=1) - facts["cut"]
    kept = np.flatnonzero(rejected | (leads >= 0))
    nuggets = zip(rows[kept].tolist(), rows[kept].tolist(), similarity.argmax(axis=1)[kept].tolist(), strict=True)
    found = as_mentions(nuggets, [(name,) for name in facts["types"]], tokens, question.texts)
    return [(doc_id, m._replace(confidence=at)) for (doc_id, m), at in zip(found, leads[kept].tolist(), strict=True)]


def similarities(weights: Weights, mentions: Mentions) -> np.ndarray:
    """The cosine of each mention with each type."""
    facts, arrays = weights.facts, weights.arrays
    events = Events.of(mentions, *facts["embedding"])
    types = {
        name: Block(
            sparse.csr_array(tuple(arrays[f"{name}.{part}"] for part in PARTS), (len(facts["types"]), width)),
            arrays[f"{name}.filled"],
        )
        for name, width in facts["widths"].items()
    }
    batches = (events.vectors(slice(start, start + BATCH)) for start in range(0, len(mentions), BATCH))
    return np.concatenate([products(batch, types, facts["averages"]) for batch in batches]) / arrays["lengths"]


def _candidates(tokens: Tokens) -> np.ndarray:
    return np.flatnonzero((tokens.roleset != "") & ~tokens.relation.isin(("aux", "auxpass")))


def _single(tokens: Tokens, rows: np.ndarray) -> Mentions:
    """A mention of each of these tokens."""
    blank = Column.of([""] * len(rows))
    return Mentions.of(MentionTable(tokens, tokens.document[rows], rows, rows, blank, blank))
