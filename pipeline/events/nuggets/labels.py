"""Nuggets as the token labels of `learners.span_labels`, with a kind for each type or double tag."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from features import Tokens
from features.tokens import NONE
from learners.span_labels import labels_of, without_overlaps
from pipeline.corpus.document import Mention
from pipeline.events.alignment import Found, align

Types = tuple[str, ...]
"""One type, or the several of a double tag."""
Nugget = tuple[int, int, int]
"""The first token, the last, and the number of the types."""


def tagged_spans(tokens: Tokens, gold: Found) -> dict[tuple[int, int], Types]:
    """The types of each first and last token. Of two nuggets that overlap, the longer is kept."""
    mentions, tagged = align(tokens, gold).table, defaultdict(list)
    for first, last, (_, mention) in zip(mentions.first.tolist(), mentions.last.tolist(), gold, strict=True):
        if first != NONE:
            tagged[first, last].append(mention.type)
    return {span: tuple(sorted(tagged[span])) for span in sorted(without_overlaps(tagged))}


def encode(size: int, spans: Mapping[tuple[int, int], Types], types: Sequence[Types]) -> np.ndarray:
    numbers = {names: number for number, names in enumerate(types)}
    return labels_of(size, ((*span, numbers[names]) for span, names in spans.items()))


def decode(labels: np.ndarray, starts_sentence: np.ndarray | None = None) -> list[Nugget]:
    """The nuggets of some sentences, or of one. A label that has nothing to continue begins a nugget."""
    nuggets: list[Nugget] = []
    for at in np.flatnonzero(labels).tolist():
        kind, continues = divmod(int(labels[at]) - 1, 2)
        is_first = starts_sentence is not None and starts_sentence[at]
        if continues and not is_first and nuggets and nuggets[-1][1:] == (at - 1, kind):
            nuggets[-1] = (nuggets[-1][0], at, kind)
        else:
            nuggets.append((at, at, kind))
    return nuggets


def as_mentions(nuggets: Iterable[Nugget], types: Sequence[Types], tokens: Tokens, texts: Mapping[str, str]) -> Found:
    first, last, kinds = np.array(sorted(nuggets), np.intp).reshape(-1, 3).T
    spans = zip(tokens.at(first).doc_id.to_list(), tokens.begin[first].tolist(), tokens.end[last].tolist(), strict=True)
    return [
        (doc_id, Mention("", ((begin, end),), texts[doc_id][begin:end], name))
        for (doc_id, begin, end), kind in zip(spans, kinds, strict=True)
        for name in types[kind]
    ]
