"""Finding nuggets and their types, as sequence labelling. The types of a double tag are one joined label."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from features import Tokens
from features.tokens import NONE
from learners.crf import OUTSIDE, Crf, viterbi
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.document import Mention
from pipeline.events.alignment import Found, align, gold_in
from pipeline.events.extraction import read_matrix
from pipeline.events.folds import among, documents_of
from pipeline.events.weights import Weights
from pipeline.runtime.parquet import read_table


def train(
    out: Path,
    *,
    matrix: Path,
    corpus: Path,
    layers: Mapping[str, Path],
    folds: Path | None = None,
    fold: int | None = None,
    seed: int,
    settings: Mapping[str, Any],
) -> None:
    tokens, features = read_tokens(layers), read_matrix(matrix)
    held_out, gold = documents_of(folds, fold), read_table(corpus / "mentions")
    types, labels = encode(tokens, gold_in(gold.filter(~among(gold["doc_id"], held_out))))
    sentences = sentences_of(tokens)
    sentences = sentences[~tokens.at(sentences[:, 0]).doc_id.isin(held_out)]
    learner = dict(settings)
    tags = sorted(set(tokens.tag.vocabulary.strings)) if learner.pop("tag_transitions") else []
    sharing = _sharing(types, learner.pop("share_type"), learner.pop("share_place"))
    crf = Crf(seed=seed, **learner).fit(features.csr(), labels, sentences, _contexts(tokens, tags), sharing)
    facts = {"types": types, "tags": tags, "errors": crf.errors_}
    Weights.of(features.ids[crf.columns_], crf.weights_, facts, transitions=crf.transitions_).save(out)


def predict(weights: Weights, tokens: Tokens, scores: np.ndarray, texts: Mapping[str, str]) -> Found:
    """`scores` are those of the tokens' features under the weights."""
    transitions = weights.arrays["transitions"]
    contexts = _contexts(tokens, weights.facts["tags"][: len(transitions) - 1])
    labels = viterbi(scores, transitions, sentences_of(tokens), contexts)
    first, last = (tokens.at(index) for index in decode(labels, tokens.starts_sentence))
    spans = zip(first.doc_id.to_list(), first.begin.tolist(), last.end.tolist(), labels[first.index], strict=True)
    return [
        (doc_id, Mention("", ((begin, end),), texts[doc_id][begin:end], name))
        for doc_id, begin, end, label in spans
        for name in weights.facts["types"][(label - 1) // 2]
    ]


def encode(tokens: Tokens, gold: Found) -> tuple[list[tuple[str, ...]], np.ndarray]:
    """The joined types, and each token's label: 2k + 1 begins a nugget of the kth, and 2k + 2 continues it.

    Labels cannot overlap, so of two nuggets that do, the longer is learned.
    """
    mentions = align(tokens, gold).table
    tagged = defaultdict(list)
    for first, last, (_, mention) in zip(mentions.first.tolist(), mentions.last.tolist(), gold, strict=True):
        if first != NONE:
            tagged[first, last].append(mention.type)
    types = sorted({tuple(sorted(names)) for names in tagged.values()})
    labels = np.full(len(tokens), OUTSIDE, np.int32)
    for (first, last), names in sorted(tagged.items(), key=lambda item: item[0][0] - item[0][1]):
        if not labels[first : last + 1].any():
            labels[first : last + 1] = 2 * types.index(tuple(sorted(names))) + 2
            labels[first] -= 1
    return types, labels


def decode(labels: np.ndarray, starts_sentence: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and the last token of each nugget. A label that has nothing to continue begins one."""
    kind = (labels + 1) // 2
    continues = (labels % 2 == 0) & (kind == np.roll(kind, 1)) & ~starts_sentence
    return np.flatnonzero((kind > 0) & ~continues), np.flatnonzero((kind > 0) & ~np.roll(continues, -1))


def sentences_of(tokens: Tokens) -> np.ndarray:
    bounds = tokens.table.sentence_bounds
    return np.column_stack([bounds[:-1], bounds[1:]])


def _sharing(types: list[tuple[str, ...]], by_type: float, by_place: float) -> np.ndarray:
    """How far each label learns from each other: by the types that they share, and by both beginning or continuing."""
    common = np.array([[len({*a} & {*b}) / len({*a} | {*b}) for a in types] for b in types]).reshape(
        len(types), len(types)
    )
    sharing = np.eye(2 * len(types) + 1)
    sharing[1:, 1:] += by_type * np.kron(common, np.ones((2, 2))) + by_place * np.kron(np.ones_like(common), np.eye(2))
    return sharing


def _contexts(tokens: Tokens, tags: list[str]) -> np.ndarray:
    """The number of each token's tag from 1, or 0 for one that has no transitions of its own."""
    numbers = {tag: number for number, tag in enumerate(tags, 1)}
    return np.array([numbers.get(tag, 0) for tag in tokens.tag.vocabulary.strings])[tokens.tag.codes]
