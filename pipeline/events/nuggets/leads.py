"""Raw scores for nuggets, and the candidates that a decoding rejects, from how good each label of each token is."""

from collections.abc import Sequence

import numpy as np

from features import Column, Tokens
from features.columns import ranges
from pipeline.events.alignment import Found
from pipeline.events.examples import Question
from pipeline.events.nuggets.labels import Nugget, Types, as_mentions

REJECTED_IN_A_SENTENCE = 3
TIE = 1e-6


def with_leads(
    chosen: list[Nugget], totals: np.ndarray, types: Sequence[Types], question: Question, *, rejected: bool
) -> Found:
    """The nuggets, each with the lead of the best reading that gives a token its type over the best that does not.

    `totals` are each token's labels less its best: the outside label, and then equally many for each of `types`.
    """
    if not types:
        return []
    kinds = np.append(-1, np.arange(len(types)).repeat((totals.shape[1] - 1) // len(types)))
    nuggets = sorted([*chosen, *(runners_up(chosen, totals, kinds, question.tokens) if rejected else [])])
    if not nuggets:
        return []
    names = Column.of([name for _, _, kind in nuggets for name in types[kind]])
    gives = np.array([[*(name in each for each in types), False] for name in names.vocabulary.strings])
    first, last = np.array([each[:2] for each in nuggets for _ in types[each[2]]]).T
    rows, owner = ranges(first, last + 1)
    own, given = totals[rows], gives[:, kinds][names.codes[owner]]
    by_token = np.where(given, own, -np.inf).max(axis=1) - np.where(given, -np.inf, own).max(axis=1)
    leads = np.maximum.reduceat(by_token, np.searchsorted(owner, np.arange(len(names)))).tolist()
    found = as_mentions(nuggets, types, question.tokens, question.texts)
    return [(doc_id, mention._replace(confidence=lead)) for (doc_id, mention), lead in zip(found, leads, strict=True)]


def runners_up(chosen: list[Nugget], totals: np.ndarray, kinds: np.ndarray, tokens: Tokens) -> list[Nugget]:
    """Each sentence's best few nuggets apart from the chosen ones.

    The tokens of a nugget share its path, and so its total. A run that is lower than a neighbour only lengthens that.
    """
    if not len(totals):
        return []
    best, kind = totals[:, 1:].max(axis=1), kinds[1:][totals[:, 1:].argmax(axis=1)]
    is_free = np.isfinite(best)
    for first, last, _ in chosen:
        is_free[first : last + 1] = False
    before = np.where(tokens.starts_sentence, -np.inf, np.roll(best, 1))
    after = np.where(np.roll(tokens.starts_sentence, -1), -np.inf, np.roll(best, -1))
    firsts = np.flatnonzero(~np.isclose(best, before, 0, TIE) | (kind != np.roll(kind, 1)))
    lasts = np.append(firsts[1:], len(best))[: len(firsts)] - 1
    is_peak = (best[firsts] > before[firsts]) & (best[lasts] >= after[lasts]) & np.logical_and.reduceat(is_free, firsts)
    firsts, lasts = firsts[is_peak], lasts[is_peak]
    sentences = tokens.sentence[firsts]
    order = np.lexsort((-best[firsts], sentences))
    kept = order[np.arange(len(order)) - np.searchsorted(sentences, sentences) < REJECTED_IN_A_SENTENCE]
    return list(zip(firsts[kept].tolist(), lasts[kept].tolist(), kind[firsts[kept]].tolist(), strict=True))
