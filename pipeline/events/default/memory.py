"""The marked words of each type, and how a new word compares with them. No feature says which type it is."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from pipeline.events.dataless.spaces import unit
from pipeline.events.default.products import products, summaries
from pipeline.events.default.profiles import Profiles, dense_unit, stacked, taken

AFFINITY = {"lemma": 0.5, "family": 0.5, "stem": 0.3, "synsets": 0.4, "concepts": 0.6, "vector": 1.0}
"""The views of a word alone, and their parts in how near two words are."""
LEAST_AFFINITY = 0.33
SHORTLIST = 3  # types for each word
WORD = (*AFFINITY, "form", "hypernyms", "roleset", "frame")
CONTEXT = ("syntax", "neighbours", "theme_words", "theme_vector", "arguments_words", "arguments_vector")
SENTENCE = ("sentence_words", "sentence_vector")
ENCODED = ("encoding", "arguments_encoding", "sentence_encoding")
TOPICS = (
    *((view, "sentence_words") for view in ("stem", "theme_words", "arguments_words", "sentence_words")),
    *((view, "sentence_vector") for view in ("vector", "theme_vector", "arguments_vector", "sentence_vector")),
    *((view, "trigger") for view in ("stem", "near", "sentence_words", "document_words")),
    *((view, "definition") for view in ("stem", "arguments_words", "sentence_words")),
    ("document_words", "sentence_words"),
    ("document_vector", "sentence_vector"),
    ("vector", "vector"),
    *((view, view) for view in ENCODED),
    ("document_encoding", "sentence_encoding"),
)
"""A view of the word, and that of a type's examples whose mean it is compared with."""
SPARSE_PARTS = ("data", "indices", "indptr", "shape")


class Pairs(NamedTuple):
    """Words, each with a type that it may have."""

    word: np.ndarray
    type: np.ndarray


@dataclass(frozen=True, eq=False)
class Memory:
    """A row for each example and counterexample. Besides its profile, it has the `modifiers` within its trigger."""

    profiles: Profiles
    type: np.ndarray
    is_example: np.ndarray
    definitions: sparse.csr_array  # the stems of each type's name and definition

    @classmethod
    def of(cls, profiles: Profiles, types: np.ndarray, is_example: np.ndarray, definitions: sparse.csr_array) -> Memory:
        kept = [view for view in (*WORD, *CONTEXT, *SENTENCE, *ENCODED, "modifiers") if view in profiles]
        return cls({view: profiles[view] for view in kept}, types, is_example, definitions)

    def only(self, wanted: np.ndarray) -> Memory:
        rows = np.flatnonzero(wanted)
        return Memory(taken(self.profiles, rows), self.type[rows], self.is_example[rows], self.definitions)

    def joined(self, other: Memory) -> Memory:
        types, is_example = np.append(self.type, other.type), np.append(self.is_example, other.is_example)
        return replace(other, profiles=stacked(self.profiles, other.profiles), type=types, is_example=is_example)

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {"type": self.type, "is_example": self.is_example}
        for name, view in (self.profiles | {"definitions": self.definitions}).items():
            if sparse.issparse(view):
                arrays |= {f"{name}.{part}": np.asarray(getattr(view, part)) for part in SPARSE_PARTS}
            else:
                arrays[name] = view.astype(np.float16)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Memory:
        views: Profiles = {name: view.astype(np.float32) for name, view in arrays.items() if view.dtype == np.float16}
        for name in (name.removesuffix(".data") for name in arrays if name.endswith(".data")):
            *parts, shape = (arrays[f"{name}.{part}"] for part in SPARSE_PARTS)
            views[name] = sparse.csr_array(tuple(parts), tuple(shape))
        return cls.of(views, arrays["type"], arrays["is_example"], views["definitions"])

    @property
    def size(self) -> int:
        """How many types there are."""
        return self.definitions.shape[0]

    def affinities(self, words: Profiles) -> np.ndarray:
        """How near each word is to the nearest example of each type, whatever its context."""
        _, first, kinds = np.unique(_kinds(words), return_index=True, return_inverse=True)
        types, examples = self._distinct_examples
        found = np.zeros((len(first), self.size), np.float32)
        near = _nearness({view: products(words[view], examples[view], first) for view in AFFINITY})
        near = np.maximum(near, products(words["stem"], examples["modifiers"], first).clip(max=1))
        present, starts = np.unique(types, return_index=True)
        if len(present):
            found[:, present] = np.maximum.reduceat(near, starts, axis=1)
        return found[kinds]

    def shortlist(self, affinities: np.ndarray) -> np.ndarray:
        """Whether each word is worth comparing with each type."""
        least = np.sort(affinities, axis=1)[:, -min(SHORTLIST, self.size), None]
        return affinities >= np.maximum(least, LEAST_AFFINITY)

    def compare(self, words: Profiles, pairs: Pairs, affinities: np.ndarray) -> np.ndarray:
        """A row of features for each pair. The pairs come in order of type."""
        rows, places = np.unique(pairs.word, return_inverse=True)
        among_rows, kinds = Pairs(places, pairs.type), _kinds(words)
        columns = [words["facts"][pairs.word], *_against_rivals(affinities[rows], among_rows)]
        for view, other in TOPICS:
            if view in words:
                columns += _against_rivals(products(words[view], self._means[other], rows), among_rows)
        blocks = [self._likeness(words, kinds, pairs.word[pairs.type == type], type) for type in np.unique(pairs.type)]
        return np.column_stack([*columns, np.vstack(blocks)]).astype(np.float32)

    def _likeness(self, words: Profiles, kinds: np.ndarray, rows: np.ndarray, type: int) -> np.ndarray:
        """Each view's best and mean agreement with the type's examples, and with those of them that are nearest."""
        _, first, kinds = np.unique(kinds[rows], return_index=True, return_inverse=True)
        bounds, marked, modifier_counts = self._by_type
        start, middle, stop = bounds[2 * type : 2 * type + 3].tolist()
        among, examples = slice(start, stop), slice(0, middle - start)
        alone = {view: products(words[view], marked[view], rows[first], among) for view in AFFINITY}
        near = _nearness(alone)
        others = (view for view in marked if view in words and view not in AFFINITY)
        alike = {view: products(words[view], marked[view], rows, among) for view in others}
        shared = products(words["near"], marked["modifiers"], rows, among)
        alike["with_modifiers"] = shared.clip(max=1)
        alike["lacks_modifiers"] = (modifier_counts[among] > shared).astype(np.float32)
        columns = []
        for side in (examples, slice(middle - start, None)):
            best = near[:, side].max(axis=1, initial=0)
            attention = np.exp(4 * (near[:, side] - best[:, None]))
            attention /= attention.sum(axis=1, keepdims=True).clip(1e-6)
            kin = np.sign(alone["family"][:, side])
            means, bests = np.stack([summaries(view, side.start, kinds, attention, kin) for view in alike.values()], 1)
            counts = {view: alone[view][:, side].sum(axis=1)[kinds] for view in ("lemma", "family")}
            counts |= {view: alike[view][:, side].sum(axis=1) for view in ("form", "roleset")}
            columns += [best[kinds], *(np.log1p(counts[view]) for view in ("lemma", "form", "family", "roleset"))]
            columns += [*(means * best.clip(max=1)[kinds]), *bests]
        columns += [view[:, examples].max(axis=1, initial=0)[kinds] for view in alone.values()]
        columns += [view[:, examples].max(axis=1, initial=0) for view in alike.values()]
        columns.append(np.full(len(rows), np.log1p(middle - start), np.float32))
        columns.append(products(words["stem"], marked["modifiers"], rows[first], among).max(axis=1, initial=0)[kinds])
        return np.array(columns).T

    @cached_property
    def _by_type(self) -> tuple[np.ndarray, Profiles, np.ndarray]:
        """Each type's examples and then its counterexamples: where each run starts, their columns, and modifiers."""
        runs = 2 * self.type + ~self.is_example
        marked = _transposed(taken(self.profiles, order := np.argsort(runs, kind="stable")))
        return np.searchsorted(runs[order], np.arange(2 * self.size + 1)), marked, marked["modifiers"].sum(axis=0)

    @cached_property
    def _distinct_examples(self) -> tuple[np.ndarray, Profiles]:
        rows = np.flatnonzero(self.is_example)
        modifiers = self.profiles["modifiers"] @ np.arange(self.profiles["modifiers"].shape[1])
        keys = np.column_stack([self.type, _spellings(self.profiles), modifiers])
        rows = rows[np.unique(keys[rows], axis=0, return_index=True)[1]]
        return self.type[rows], _transposed(taken(self.profiles, rows, [*AFFINITY, "modifiers"]))

    @cached_property
    def _means(self) -> Profiles:
        members = sparse.csr_array(np.eye(self.size, dtype=np.float32)[self.type].T * self.is_example)
        views = self.profiles | {"trigger": self.profiles["stem"] + self.profiles["modifiers"]}
        sums = {view: members @ views[view] for _, view in TOPICS if view in views} | {"definition": self.definitions}
        return _transposed({name: unit(s) if sparse.issparse(s) else dense_unit(s) for name, s in sums.items()})


def _spellings(words: Profiles) -> np.ndarray:
    """A number that words share if their form and lemma are the same."""
    return words["form"].indices.astype(np.int64) << 24 | words["lemma"].indices


def _kinds(words: Profiles) -> np.ndarray:
    """A number that words share if they are the same without their context. A capital can change the vector."""
    return np.unique(_spellings(words), return_inverse=True)[1] << 32 | words["vector"].view(np.uint32).sum(
        1, np.uint32
    )


def _nearness(alike: Profiles) -> np.ndarray:
    """From the products in the views of `AFFINITY`, which are cut off at 1 in place."""
    near: Any = sum(part * np.minimum(alike[view], 1, out=alike[view]) for view, part in AFFINITY.items())
    return near


def _against_rivals(values: np.ndarray, pairs: Pairs) -> list[np.ndarray]:
    """Each pair's value, and its lead over the word's best other type."""
    own, ranked = values[pairs], np.sort(np.pad(values, ((0, 0), (1, 0))), axis=1)[pairs.word, -2:]
    return [own, own - np.where(own >= ranked[:, -1], ranked[:, -2], ranked[:, -1])]


def _transposed(profiles: Profiles) -> Profiles:
    return {name: view.T.tocsr() if sparse.issparse(view) else view.T for name, view in profiles.items()}
