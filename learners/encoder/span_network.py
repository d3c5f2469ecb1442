"""One network for spans, their attributes and their antecedents, over an encoder's word vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from learners.encoder.pretrained import Encoder, mean_of_ranges
from learners.encoder.span_data import NONE, Spans, Words

SHORTEST_PADDING = 16
MOST_FEATURES = 60_000


class Shape(NamedTuple):
    inputs: int  # the width of a word vector
    width: int
    labels: int
    longest: int  # span, in words
    attributes: int
    word_features: int
    span_features: int
    edge_features: int


class Reading(NamedTuple):
    """Some whole sentences, word by word."""

    rows: np.ndarray  # each word's place in the `Words`, rising
    starts: np.ndarray  # of each word's sentence, among these rows
    stops: np.ndarray
    vectors: Tensor
    states: Tensor


class Described(NamedTuple):
    """Some spans as the network sees them, and as the encoder does."""

    states: Tensor
    meanings: Tensor  # unit vectors of the span and of its sentence


class Features(nn.Module):
    """The sum of a vector for each binary feature of a row. Of very many, only the first have one."""

    def __init__(self, count: int, width: int, dropout: float) -> None:
        super().__init__()
        self.table, self.dropout = nn.EmbeddingBag(min(count, MOST_FEATURES) + 1, 32, mode="sum", sparse=True), dropout
        self.widen = nn.Linear(32, width)
        nn.init.zeros_(self.table.weight)

    def forward(self, rows: sparse.csr_array) -> Tensor:
        kept = rows.indices < self.table.num_embeddings - 1
        if self.training:
            kept &= (torch.rand(len(kept)) >= self.dropout).numpy()
        indices, bounds = rows.indices[kept], np.append(0, np.cumsum(kept))[rows.indptr]
        device = self.table.weight.device
        sums = self.table(*(torch.tensor(each, dtype=torch.long, device=device) for each in (indices, bounds[:-1])))
        return self.widen(sums / (1 - self.dropout) if self.training else sums)


class SpanNetwork(nn.Module):
    """A sentence passes once through an LSTM, whose states serve every decision. An `encoder` is tuned with it."""

    centre: Tensor
    scale: Tensor

    def __init__(self, shape: Shape, encoder: Encoder | None = None, dropout: float = 0.25) -> None:
        super().__init__()
        self.shape, self.encoder, self.dropout = shape, encoder, dropout
        width, half = shape.width, shape.width // 2
        self.register_buffer("centre", torch.zeros(shape.inputs))
        self.register_buffer("scale", torch.ones(shape.inputs))
        self.word, self.topic = nn.Linear(shape.inputs, width), nn.Linear(shape.inputs, width)
        self.word_features = Features(shape.word_features, width, 0.5)
        self.lstm, self.norm = nn.LSTM(width, half, batch_first=True, bidirectional=True), nn.LayerNorm(width)
        self.ends, self.lengths = nn.Linear(width, 3 * half), nn.Parameter(torch.zeros(shape.longest, half))
        self.span_label, self.word_label = nn.Linear(half, shape.labels), nn.Linear(width, shape.labels)
        self.span, self.label = nn.Linear(4 * width, width), nn.Embedding(shape.labels + 1, width)
        self.span_features = Features(shape.span_features, width, 0.5)
        self.attribute = nn.Linear(width, max(shape.attributes, 1))
        self.sides, self.root = nn.Linear(width, 3 * half), nn.Parameter(torch.zeros(1, width))
        self.agreement = nn.Linear(half + self.attribute.out_features**2 + 4, half)
        self.edge_features, self.edge = Features(shape.edge_features, half, 0.2), nn.Linear(half, 1)
        for weights in (self.topic.weight, self.label.weight):
            nn.init.zeros_(weights)
        nn.init.constant_(self.span_label.bias, -6.0)  # hardly any span has a label
        nn.init.constant_(self.word_label.bias, -4.0)

    def vectors(self, words: Words, sections: Sequence[range]) -> list[Tensor]:
        ranges = [words.rows(section) for section in sections]
        if self.encoder:
            return self.encoder([words.text(rows.start, rows.stop) for rows in ranges])
        assert words.vectors is not None
        return [words.vectors[rows.start : rows.stop].to(self.centre.device).float() for rows in ranges]

    def standardise(self, words: Words, sections: Sequence[range]) -> None:
        """An encoder's dimensions differ a hundredfold in size, so they are measured on these sections first."""
        with torch.no_grad():
            sample = torch.cat([self.vectors(words, [section])[0] for section in sections])
            self.centre, self.scale = sample.mean(0), 1 / sample.std(0, correction=0).clamp(min=1e-3)

    def read(
        self, words: Words, sections: Sequence[range], chosen: np.ndarray | None = None, *, features: bool = True
    ) -> Reading:
        """The sentences of these sections, which are in order, or those of them for which `chosen` holds."""
        whole, own = self.vectors(words, sections), [np.asarray(words.rows(section)) for section in sections]
        kept = [np.flatnonzero(chosen[words.sentence_of[rows]]) if chosen is not None else slice(None) for rows in own]
        own = [rows[some] for rows, some in zip(own, kept, strict=True)]
        rows = np.concatenate(own)
        vectors = (torch.cat([each[some] for each, some in zip(whole, kept, strict=True)]) - self.centre) * self.scale
        topics = (torch.stack([each.mean(0) for each in whole]) - self.centre) * self.scale
        topics = self.topic(functional.dropout(topics, 0.5, self.training)) / 2
        _, starts, sentence, sizes = np.unique(
            words.sentence_of[rows], return_index=True, return_inverse=True, return_counts=True
        )
        inputs = self.word(self._drop(vectors, sentence)) + topics[np.repeat(np.arange(len(own)), list(map(len, own)))]
        listed = words.features[rows] if features else sparse.csr_array((len(rows), 1))
        inputs = functional.gelu(inputs + self.word_features(listed))
        states = self.norm(inputs + 2 * self._in_context(self._drop(inputs, sentence), starts, sizes))
        return Reading(rows, starts[sentence], (starts + sizes)[sentence], vectors, self._drop(states, sentence))

    def span_scores(self, reading: Reading) -> Tensor:
        """The log-odds of each label, for each first word and length. Those that leave the sentence are very low."""
        count, longest = len(reading.rows), self.shape.longest
        first, last, inner = functional.pad(self.ends(reading.states), (0, 0, 0, longest)).chunk(3, dim=1)
        scores, total = [], torch.zeros_like(inner[:count])
        for more in range(longest):
            total = total + inner[more : more + count]
            span = first[:count] + last[more : more + count] + total / (more + 1) + self.lengths[more]
            scores.append(self.span_label(functional.relu(span)))
        leaves = np.arange(count)[:, None] + np.arange(longest) >= reading.stops[:, None]
        return torch.stack(scores, dim=1).masked_fill(self._tensor(leaves)[..., None], -30.0)

    def describe(self, reading: Reading, spans: Spans, features: sparse.csr_array) -> Described:
        first = np.searchsorted(reading.rows, spans.first)
        stop = np.searchsorted(reading.rows, spans.last, side="right")
        ranges = [(first, stop), (reading.starts[first], reading.stops[first])]
        means = [mean_of_ranges(reading.states, *each) for each in ranges]
        states = self.span(torch.cat([reading.states[first], reading.states[stop - 1], *means], dim=1))
        states = functional.gelu(states + self.label(self._tensor(spans.label + 1)) + self.span_features(features))
        meanings = torch.stack([mean_of_ranges(reading.vectors, *each) for each in ranges], dim=1)
        return Described(functional.dropout(states, self.dropout, self.training), functional.normalize(meanings, dim=2))

    def edge_scores(
        self,
        described: Described,
        attribute: np.ndarray,
        antecedent: np.ndarray,
        span: np.ndarray,
        features: sparse.csr_array,
    ) -> Tensor:
        """Where a span's `attribute` is not known, the network's own belief stands in."""
        belief, known = self.attribute(described.states).softmax(1).detach(), self._tensor(attribute != NONE)
        belief[known] = torch.eye(belief.shape[1], device=belief.device)[attribute[attribute != NONE]]
        later, earlier, shared = self.sides(torch.cat([described.states, self.root])).chunk(3, dim=1)
        meanings = described.meanings.transpose(0, 1)
        evidence = [
            4 * (meanings @ meanings.mT)[:, span, antecedent].T,
            2 * (belief[span, :, None] * belief[antecedent, None, :]).flatten(1),
            known[span, None],
        ]
        is_root = self._tensor(antecedent == NONE)[:, None]
        evidence = [shared[span] * shared[antecedent], torch.cat(evidence, dim=1) * ~is_root, is_root]
        hidden = later[span] + earlier[antecedent] + self.agreement(torch.cat(evidence, dim=1))
        return self.edge(functional.relu(hidden + self.edge_features(features)))[:, 0]

    def _in_context(self, inputs: Tensor, starts: np.ndarray, sizes: np.ndarray) -> Tensor:
        """A sentence is padded to a power of two, so that its states do not depend on what it is read with."""
        padded, outputs = functional.pad(inputs, (0, 0, 0, 1)), torch.zeros_like(inputs)
        lengths = 2 ** np.ceil(np.log2(np.maximum(sizes, SHORTEST_PADDING))).astype(int)
        for length in np.unique(lengths):
            places, alike = np.arange(length), lengths == length
            rows = np.where(places < sizes[alike, None], starts[alike, None] + places, NONE)
            outputs[rows[rows != NONE]] = self.lstm(padded[rows])[0][self._tensor(rows != NONE)]
        return outputs

    def _drop(self, values: Tensor, sentence: np.ndarray) -> Tensor:
        """The words of a sentence lose the same dimensions, which also takes far fewer random numbers."""
        if not self.training:
            return values
        return values * functional.dropout(values.new_ones(sentence[-1] + 1, values.shape[1]), self.dropout)[sentence]

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.centre.device)
