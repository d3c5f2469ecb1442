"""What a span network learns from, batch by batch: spans, and the attributes and antecedents of gold and found ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from learners.encoder.span_data import NONE, Describe, Links, Spans, Words
from learners.encoder.span_decoding import best_overlaps, best_spans
from learners.encoder.span_ensemble import Ensemble, Member
from learners.encoder.span_network import Reading, SpanNetwork
from learners.span_chain import SpanChain

BATCH_WORDS = 900  # that are read, of about twice as many
LEAST_CHANCE = 0.15  # that a sentence with no span is read in an epoch
LIKELY = 0.4  # the expected overlap from which a span counts as found
WITHOUT_FEATURES = 0.1  # the share of batches that are read without word features, as another language will be


class Labelled(NamedTuple):
    """Some sections of `words`, whose gold is among `spans`. With `links`, each span is in one of the `clusters`."""

    words: Words
    sections: Sequence[range]
    spans: Spans
    links: Links | None = None
    clusters: np.ndarray | None = None
    describe: Describe | None = None

    def size(self) -> int:
        return sum(len(self.words.rows(section)) for section in self.sections)

    def count_gold(self) -> int:
        return int(np.isin(self.words.sentence_of[self.spans.first], np.concatenate(self.sections)).sum())


class Lesson(NamedTuple):
    links: Links
    attribute: np.ndarray  # the right ones
    clusters: np.ndarray
    edge_features: sparse.csr_array


class SpanTask:
    """Most sentences have no span and soon teach nothing, so each is drawn by its last loss, and weighed to make up.

    Antecedents are learned twice: among the gold spans, and among those that the last epoch found.
    """

    def __init__(self, network: SpanNetwork, train: Labelled, held_out: Labelled | None) -> None:
        self.network, self.train, self.held_out = network, train, held_out
        found = np.full((len(train.words), 2), NONE)
        found[train.spans.first] = np.column_stack([train.spans.last, train.spans.label])
        self.memory = {"chance": torch.full((len(train.words.sentences) - 1,), 0.4), "found": torch.tensor(found)}

    def losses(self, random: np.random.Generator) -> Iterator[tuple[float, Tensor]]:
        words, sections, lessons = self.train.words, self.train.sections, self._lessons()
        chance = self.memory["chance"].numpy().clip(LEAST_CHANCE, 1)
        for spans in (self.train.spans, *(lesson.links.spans for lesson in lessons)):
            chance[words.sentence_of[spans.first]] = chance[words.sentence_of[spans.last]] = 1
        chosen, order = random.random(len(chance)) < chance, random.permutation(len(sections))
        read = np.append(0, np.cumsum(chosen * np.diff(words.sentences)))
        sizes = np.array([read[section.stop] - read[section.start] for section in sections])
        order = order[sizes[order] > 0]
        batches = np.split(order, np.flatnonzero(np.diff(np.cumsum(sizes[order]) // batch_words(self.train))) + 1)
        for number, batch in enumerate(batches):
            own = [sections[at] for at in sorted(batch)]
            reading = self.network.read(words, own, chosen, features=random.random() > WITHOUT_FEATURES)
            loss = self._span_loss(reading, chance)
            for lesson in lessons:
                loss = loss + self._link_loss(reading, lesson) / len(lessons)
            yield number / len(batches), loss / 32

    def score(self) -> float | None:
        """The F1 of the held-out spans, with credit for overlap."""
        if not self.held_out:
            return None
        words, sections, gold = self.held_out[:3]
        spans, gains = Ensemble([Member(self.network)]).read(words, sections).candidates()
        found = spans.take(gains > LIKELY)
        return float(2 * best_overlaps(found, gold)[1].sum() / max(len(found.first) + self.held_out.count_gold(), 1))

    def _lessons(self) -> list[Lesson]:
        gold, clusters, describe = self.train.links, self.train.clusters, self.train.describe
        if gold is None or clusters is None or describe is None:
            return []
        memory = self.memory["found"].numpy()
        first = np.flatnonzero(memory[:, 0] != NONE)
        found = describe(Spans(first, *memory[first].T))
        partner, overlap = best_overlaps(found.spans, gold.spans)
        attribute = np.where(overlap > 0, gold.attribute[partner], NONE)
        inherited = np.where(overlap > 0, clusters[partner], -1 - np.arange(len(first)))  # a wrong span stands alone
        return [_lesson(gold, gold.attribute, clusters), _lesson(found, attribute, inherited)]

    def _span_loss(self, reading: Reading, chance: np.ndarray) -> Tensor:
        """Each word's label is learned too, which gives a long span more than one place to learn from."""
        network, rows = self.network, reading.rows
        scores, word_scores = network.span_scores(reading), network.word_label(reading.states)
        truth, word_truth = torch.zeros_like(scores), torch.zeros_like(word_scores)
        gold = self.train.spans.take(_among(self.train.spans, rows))
        for first, more, label in zip(
            np.searchsorted(rows, gold.first), gold.last - gold.first, gold.label, strict=True
        ):
            word_truth[first : first + more + 1, label] = 1
            if more < network.shape.longest and first + more < reading.stops[first]:
                truth[first, more, label] = 1
        misfit = functional.binary_cross_entropy_with_logits(scores, truth, reduction="none").sum((1, 2))
        self._remember(rows, scores.detach(), misfit.detach().cpu())
        misfit = misfit + functional.binary_cross_entropy_with_logits(word_scores, word_truth, reduction="none").sum(1)
        return (misfit / torch.tensor(chance[self.train.words.sentence_of[rows]]).to(misfit)).sum()

    def _remember(self, rows: np.ndarray, scores: Tensor, misfit: Tensor) -> None:
        sentences = torch.tensor(self.train.words.sentence_of[rows])
        self.memory["chance"].index_fill_(0, sentences, 0).index_add_(0, sentences, 3 * misfit)
        if self.train.links:
            spans, gains = best_spans(scores.sigmoid())
            first, last, label = spans.take(gains > LIKELY)
            memory = self.memory["found"].numpy()
            memory[rows] = NONE
            memory[rows[first]] = np.column_stack([rows[last], label])

    def _link_loss(self, reading: Reading, lesson: Lesson) -> Tensor | float:
        """The attributes' cross-entropy, and that of the antecedents, where any of the right cluster will do."""
        network, links, own = self.network, lesson.links, _among(lesson.links.spans, reading.rows)
        if not len(own):
            return 0.0
        described = network.describe(reading, links.spans.take(own), links.features[own])
        attribute = torch.as_tensor(lesson.attribute[own], device=reading.states.device)
        loss = functional.cross_entropy(
            network.attribute(described.states), attribute, ignore_index=NONE, reduction="sum"
        )
        bounds = np.searchsorted(links.span, [own, own + 1]).T
        edges = np.concatenate([np.arange(*each) for each in bounds])
        edges = edges[np.isin(links.antecedent[edges], np.append(own, NONE))]
        is_root, span = links.antecedent[edges] == NONE, np.searchsorted(own, links.span[edges])
        antecedent = np.where(is_root, NONE, np.searchsorted(own, links.antecedent[edges]))
        scores = network.edge_scores(described, links.attribute[own], antecedent, span, lesson.edge_features[edges])
        right = ~is_root & (lesson.clusters[own][antecedent] == lesson.clusters[own][span])
        right[is_root] = np.bincount(span, right) == 0
        place = np.arange(len(span)) - np.flatnonzero(is_root)[span]
        choices = scores.new_full((2, len(own), place.max() + 1), -torch.inf)
        choices[0, span, place], choices[1, span[right], place[right]] = scores, scores[right]
        everything, correct = choices.logsumexp(2).sum(1)
        return loss + everything - correct


def fit_chain(train: Labelled, labels: int, seed: int) -> SpanChain:
    words, sentences = train.words, np.concatenate(train.sections)
    bounds = np.column_stack([words.sentences[sentences], words.sentences[sentences + 1]])
    return SpanChain.fit(words.features, np.column_stack(train.spans), bounds, labels, seed)


def batch_words(train: Labelled) -> int:
    """A small corpus is read in smaller batches, so that an epoch still has some steps."""
    return int(np.clip(train.size() // 100, 100, BATCH_WORDS))


def steps_of(train: Labelled) -> int:
    """About how many an epoch has."""
    return int(np.clip(train.size() // (2 * batch_words(train)), 1, len(train.sections)))


def _lesson(links: Links, attribute: np.ndarray, clusters: np.ndarray) -> Lesson:
    return Lesson(links, attribute, clusters, sparse.vstack(list(links.edge_features), "csr"))


def _among(spans: Spans, rows: np.ndarray) -> np.ndarray:
    """The spans that begin at one of these rows."""
    low, high = np.searchsorted(spans.first, [rows, rows + 1])
    return np.concatenate([np.empty(0, np.intp), *map(np.arange, low[low < high], high[low < high])])
