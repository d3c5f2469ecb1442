"""Trained span networks deciding together, by the mean of their probabilities."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from learners.encoder.span_data import NONE, Links, Spans, Words
from learners.encoder.span_decoding import FLOOR, best_spans
from learners.encoder.span_network import Described, Reading, SpanNetwork
from learners.exact_spans import likeliest_spans
from learners.span_chain import SpanChain

CHAIN_SHARE = 0.28
BATCH_WORDS = 4_000
BATCH_EDGES = 10_000


class Member(NamedTuple):
    """A network, and a CRF over the same features, which errs elsewhere."""

    network: SpanNetwork
    chain: SpanChain | None = None

    def probabilities(self, words: Words, reading: Reading) -> Tensor:
        """The CRF has less say in a sentence with few features that it knows, as in another language."""
        own = self.network.span_scores(reading).sigmoid().cpu()
        if not self.chain:
            return own
        features, starts, stops = words.features[reading.rows], reading.starts, reading.stops
        known = (features.indptr[stops] - features.indptr[starts]) / (stops - starts) / self.chain.usual
        other = self.chain.probabilities(features, starts == np.arange(len(starts)), own.shape[1])
        share = torch.tensor(CHAIN_SHARE * np.clip(4 * known - 2, 0, 1), dtype=own.dtype)
        return own.lerp(torch.from_numpy(other), share[:, None, None])


@dataclass(frozen=True)
class Ensemble:
    members: Sequence[Member]
    together: Container[tuple[int, int]] = ()  # the labels that may share a span
    exact: bool = False  # whether spans are chosen by their own probability, for a score that credits no overlap
    nested: bool = False  # whether such a span may lie within another

    def choose(self, probabilities: Tensor) -> tuple[Spans, np.ndarray]:
        if not self.exact:
            return best_spans(probabilities, self.together)
        spans, own = likeliest_spans(probabilities.numpy(), FLOOR, nested=self.nested)
        return Spans(*spans.T), own

    @property
    def networks(self) -> list[SpanNetwork]:
        return [member.network for member in self.members]

    @torch.no_grad()
    def read(self, words: Words, sections: Sequence[range] | None = None) -> "Pass":
        """One pass over the words, from which all decisions follow. It keeps only the networks' own states."""
        sections = words.sections() if sections is None else sections
        sizes = np.cumsum([len(words.rows(section)) for section in sections], dtype=int)
        parts = np.split(np.arange(len(sections)), np.flatnonzero(np.diff(sizes // BATCH_WORDS)) + 1)
        batches = [[sections[at] for at in part] for part in parts if len(part)]
        nothing = torch.empty(0)
        readings = [[each.read(words, batch)._replace(vectors=nothing) for each in self.networks] for batch in batches]
        return Pass(self, words, batches, readings)


@dataclass(frozen=True, eq=False)
class Pass:
    ensemble: Ensemble
    words: Words
    batches: list[list[range]]
    readings: list[list[Reading]]  # by batch and network

    @torch.no_grad()
    def candidates(self) -> tuple[Spans, np.ndarray]:
        """All spans that have a chance, and the credit that each is expected to get."""
        found = [(np.empty(0, np.intp),) * 3 + (np.empty(0),)]
        for readings in self.readings:
            opinions = map(Member.probabilities, self.ensemble.members, repeat(self.words), readings)
            spans, gains = self.ensemble.choose(torch.stack(list(opinions)).mean(0))
            found.append((readings[0].rows[spans.first], readings[0].rows[spans.last], spans.label, gains))
        *columns, gains = map(np.concatenate, zip(*found, strict=True))
        return Spans(*columns), gains

    @torch.no_grad()
    def decide(self, links: Links) -> tuple[np.ndarray, np.ndarray]:
        """The log-probabilities of each span's attributes, and of each edge."""
        if not len(links.spans.first):
            return np.empty((0, max(self.ensemble.networks[0].shape.attributes, 1))), np.empty(0)
        networks = self.ensemble.networks
        described = [
            Described(*map(torch.cat, zip(*self._describe(n, links), strict=True))) for n in range(len(networks))
        ]
        attributes = [each.attribute(own.states).log_softmax(1) for each, own in zip(networks, described, strict=True)]
        totals, done = np.zeros(len(links.span)), 0
        for part in links.edge_features:
            for start in range(0, part.shape[0], BATCH_EDGES):
                features = part[start : start + BATCH_EDGES]
                edges, done = slice(done, done + features.shape[0]), done + features.shape[0]
                for network, own in zip(networks, described, strict=True):
                    totals[edges] += _edge_scores(network, own, links, edges, features) / len(networks)
        totals -= np.logaddexp.reduceat(totals, np.flatnonzero(links.antecedent == NONE))[links.span]
        return torch.stack(attributes).mean(0).cpu().numpy(), totals

    def _describe(self, number: int, links: Links) -> Iterator[Described]:
        network = self.ensemble.networks[number]
        for batch, readings in zip(self.batches, self.readings, strict=True):
            own = slice(*np.searchsorted(links.spans.first, readings[number].rows[[0, -1]] + [0, 1]))
            if own.start < own.stop:
                vectors = (torch.cat(network.vectors(self.words, batch)) - network.centre) * network.scale
                reading = readings[number]._replace(vectors=vectors)
                yield network.describe(reading, links.spans.take(own), links.features[own])


def _edge_scores(
    network: SpanNetwork, described: Described, links: Links, edges: slice, features: sparse.csr_array
) -> np.ndarray:
    """Only the spans that these edges join are looked at."""
    antecedent, span = links.antecedent[edges], links.span[edges]
    near = slice(antecedent[antecedent != NONE].min(initial=span[0]), span[-1] + 1)
    antecedent = np.where(antecedent == NONE, NONE, antecedent - near.start)
    own = Described(*(each[near] for each in described))
    return network.edge_scores(own, links.attribute[near], antecedent, span - near.start, features).cpu().numpy()
