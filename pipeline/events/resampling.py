"""An extra corpus's sentences, drawn in the proportions of the target corpus."""

import numpy as np

from features import Column, Tokens
from pipeline.events.alignment import Found, align
from pipeline.events.extra import EXTRA

ROUNDS = 30


def resample(sentences: np.ndarray, tokens: Tokens, gold: Found, seed: int) -> np.ndarray:
    """The target's sentences, and a draw from the extra corpus's with the target's type shares and nuggets a sentence.

    The draw keeps the extra corpus's number of nuggets. Shares are those among the types that both have.
    """
    is_extra = tokens.at(sentences[:, 0]).doc_id.test(lambda doc_id: doc_id.startswith(EXTRA))
    if not is_extra.any():
        return sentences
    heads, types = align(tokens, gold).first, Column.of([mention.type for _, mention in gold])
    counts = np.zeros((len(sentences), len(types.vocabulary.strings)))
    places = np.searchsorted(sentences[:, 0], heads.index[heads.exists], side="right") - 1
    np.add.at(counts, (places, types.codes[heads.exists]), 1)
    target, offered, extra = counts[~is_extra], counts[is_extra], sentences[is_extra]
    has_nuggets, random = offered.any(axis=1), np.random.default_rng(seed)
    copies = _draw(_weights(offered[has_nuggets], target.sum(axis=0)), random)
    wanted = copies @ offered[has_nuggets].sum(axis=1) * len(target) / max(target.sum(), 1) - copies.sum()
    empty = extra[~has_nuggets]
    padding = _draw(np.full(len(empty), max(wanted, 0) / max(len(empty), 1)), random)
    return np.concatenate([sentences[~is_extra], extra[has_nuggets].repeat(copies, 0), empty.repeat(padding, 0)])


def _weights(counts: np.ndarray, target: np.ndarray) -> np.ndarray:
    """How often to take each sentence, by iterative proportional fitting, since one may hold several types."""
    shared = target * counts.any(axis=0)
    wanted = shared / max(shared.sum(), 1) * counts.sum()
    weights = np.where(counts[:, shared == 0].any(axis=1), 0.0, 1.0)
    for _ in range(ROUNDS):
        ratios = np.log(np.maximum(wanted, 1e-9) / np.maximum(weights @ counts, 1e-9))
        weights *= np.exp(counts @ ratios / counts.sum(axis=1))
    return weights


def _draw(weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Whole numbers of copies, each within one of its weight, and with the same sum (systematic resampling)."""
    order = random.permutation(len(weights))
    copies = np.empty(len(weights), np.int64)
    copies[order] = np.diff(np.floor(np.cumsum(weights[order]) + random.random()), prepend=0)
    return copies
