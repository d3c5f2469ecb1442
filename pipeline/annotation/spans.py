"""From spans of the raw source, such as those of a gold corpus, to tokens."""

from collections.abc import Sequence

import numpy as np

from features import Tokens
from features.columns import ranges
from features.tokens import NONE


def document_numbers(tokens: Tokens) -> dict[str, int]:
    return {name: n for n, name in enumerate(tokens.at(tokens.table.document_bounds[:-1]).doc_id.to_list())}


def covering(
    tokens: Tokens, doc_ids: Sequence[str], begins: Sequence[int], ends: Sequence[int]
) -> tuple[np.ndarray, np.ndarray]:
    """The first token that each span touches, and the one after its last."""
    numbers = document_numbers(tokens)
    documents = np.array([numbers.get(name, len(numbers)) for name in doc_ids], np.int64) << 32
    starts = np.searchsorted(tokens.document << 32 | tokens.end, documents + np.array(begins, np.int64), side="right")
    return starts, np.searchsorted(tokens.document << 32 | tokens.begin, documents + np.array(ends, np.int64))


def heads_of(tokens: Tokens, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """Of each span's words that depend on none of its others, the one that has most of them as dependents."""
    members, span = ranges(starts, stops)
    words = tokens.at(members)
    inside = (words.head >= starts[span]) & (words.head < stops[span])
    dependents = np.bincount((np.arange(len(members)) + words.head - members)[inside], minlength=len(members))
    order = np.lexsort((dependents, ~inside, words.word.test(lambda word: any(map(str.isalnum, word))), span))
    heads = np.full(len(starts), NONE)
    filled = stops > starts
    heads[filled] = members[order][np.cumsum((stops - starts)[filled]) - 1]
    return heads
