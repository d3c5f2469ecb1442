"""A shard's tokens in sections of bounded size, so that memory does not grow with a document."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from features import Tokens

MOST_TOKENS = 50_000


def section_bounds(tokens: Tokens) -> list[int]:
    """Of one section or more. Each is some whole documents, or an even share of a longer one, cut at sentences."""
    cuts, sentences = [0], tokens.table.sentence_bounds
    for start, stop in pairwise(tokens.table.document_bounds.tolist()):
        if stop - cuts[-1] > MOST_TOKENS:
            cuts.append(start)
        if stop - start > MOST_TOKENS:
            even = np.linspace(start, stop, -((start - stop) // MOST_TOKENS) + 1)
            cuts += sentences[np.searchsorted(sentences, even)].tolist()
    return [0, *sorted(set(cuts) - {0, len(tokens)}), len(tokens)]


def section(tokens: Tokens, start: int, stop: int) -> Tokens:
    """These rows as a table of their own."""
    return tokens if stop - start == len(tokens) else Tokens.of(tokens.table.arrow.slice(start, stop - start))


def in_sections(tokens: Tokens) -> Iterator[Tokens]:
    return (section(tokens, start, stop) for start, stop in pairwise(section_bounds(tokens)))
