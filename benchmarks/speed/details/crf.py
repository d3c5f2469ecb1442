"""CRF training against CRFsuite's: the same features, labels and passes, and no transitions by tag on either side."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from pycrfsuite import ItemSequence
from scipy import sparse

from benchmarks.commands import one_core
from benchmarks.peers.crfsuite import PASSES, open_tagger, perceptron
from benchmarks.speed.output import Table
from benchmarks.speed.plain import PLAIN
from benchmarks.speed.workbench import Workbench
from benchmarks.timing import Stopwatch
from features import Tokens
from learners.crf import Crf
from pipeline.annotation.reading import read_tokens
from pipeline.events import graph
from pipeline.events.alignment import Found, align, gold_in
from pipeline.events.examples import sentences_of
from pipeline.events.extraction import read_matrix
from pipeline.events.extractor import by_document
from pipeline.events.folds import documents_of
from pipeline.events.nuggets.labels import Types, as_mentions, decode, encode, tagged_spans
from pipeline.events.scoring import score_mentions
from pipeline.runtime.parquet import read_table

TAC_TYPES = 38


class Contest:
    """The first of five folds, in the form that each trainer takes."""

    def __init__(self, tokens: Tokens, features: sparse.csr_array, held_out: list[str]) -> None:
        self.tokens, self.features, self.held_out = tokens, features, held_out
        self.contexts = np.zeros(len(tokens), np.int32)
        sentences = sentences_of(tokens)
        is_held_out = tokens.at(sentences[:, 0]).doc_id.isin(held_out)
        self.train, self.test = sentences[~is_held_out], sentences[is_held_out]
        names = np.array([b"%d" % column for column in range(features.shape[1])], object)
        self.items = {
            start: ItemSequence(
                [names[features.indices[a:b]].tolist() for a, b in pairwise(features.indptr[start : stop + 1])]
            )
            for start, stop in sentences
        }

    def row(self, gold: Found, model: Path) -> list[object]:
        spans, timed = tagged_spans(self.tokens, gold), Stopwatch()
        types = sorted(set(spans.values()))
        labels = encode(len(self.tokens), spans, types)
        predictions = (self._sluice(labels, timed), self._crfsuite(labels, timed, model))
        ours, theirs = timed.seconds["sluice"], timed.seconds["crfsuite"]
        scores = [self._type_f1(gold, types, predicted) for predicted in predictions]
        return [
            len({mention.type for _, mention in gold}),
            len(np.unique(labels)),
            ours,
            theirs,
            theirs / ours,
            *scores,
        ]

    def _sluice(self, labels: np.ndarray, timed: Stopwatch) -> np.ndarray:
        Crf(epochs=1).fit(self.features, labels, self.train[:10], self.contexts)  # loads the kernels
        with timed("sluice"):
            crf = Crf(epochs=PASSES).fit(self.features, labels, self.train, self.contexts)
        return crf.predict(self.features, self.test, self.contexts)

    def _crfsuite(self, labels: np.ndarray, timed: Stopwatch, model: Path) -> np.ndarray:
        trainer = perceptron((self.items[start], list(map(str, labels[start:stop]))) for start, stop in self.train)
        with timed("crfsuite"):
            trainer.train(str(model))
        tagger, predicted = open_tagger(model), np.zeros_like(labels)
        for start, stop in self.test:
            predicted[start:stop] = list(map(int, tagger.tag(self.items[start])))
        return predicted

    def _type_f1(self, gold: Found, types: list[Types], labels: np.ndarray) -> float:
        texts = defaultdict[str, str](str)  # the scorer reads no mention's text
        found = as_mentions(decode(labels, self.tokens.starts_sentence), types, self.tokens, texts)
        expected = [(doc_id, mention) for doc_id, mention in gold if doc_id in self.held_out]
        scores = score_mentions(by_document(expected, self.held_out), by_document(found, self.held_out))
        return scores.micro("mention_type").f1


def relabelled(tokens: Tokens, gold: Found) -> Found:
    """Deal the triggers' head lemmas to 38 types, the commonest first, so that every type is used and learnable."""
    lemmas = align(tokens, gold).head.lemma.to_list()
    types = {lemma: f"Type_{rank % TAC_TYPES}" for rank, (lemma, _) in enumerate(Counter(lemmas).most_common())}
    return [(doc_id, m._replace(type=types[lemma])) for (doc_id, m), lemma in zip(gold, lemmas, strict=True)]


def training(bench: Workbench) -> Iterator[Table]:
    matrix, split = graph.matrix(bench.ingest, PLAIN, "nuggets"), graph.split(bench.ingest, 5, 0)
    cache = bench.built(split, matrix)
    tokens = read_tokens({name: cache.path(s) for name, s in graph.layers(bench.ingest, []).items()}, ["lemma"])
    gold = gold_in(read_table(cache.path(bench.ingest) / "mentions"))
    contest = Contest(tokens, read_matrix(cache.path(matrix)).csr(), documents_of(cache.path(split), 1))
    with one_core():
        rows = [contest.row(mentions, bench.folder / "crfsuite") for mentions in (gold, relabelled(tokens, gold))]
    title = f"CRF training, {PASSES} passes over {np.diff(contest.train).sum():,} tokens, one core; held-out type F1"
    header = ["Types", "Labels", "Sluice s", "CRFsuite s", "Times as fast", "Sluice F1", "CRFsuite F1"]
    yield Table(title, header, rows)
