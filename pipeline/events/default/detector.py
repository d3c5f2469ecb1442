"""Nuggets from a memory of examples: a shipped network's judgement, mended by what marked text has taught."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from features import Column, Feature, Tokens, feature
from features.matrix import FeatureMatrix
from learners.offset_logistic import OffsetLogistic
from learners.small_network import log_odds
from pipeline.corpus.ontology import type_key
from pipeline.events.default import extent
from pipeline.events.default.marking import RIGHT, UNKNOWN, Marking, anchors_of, definition_stems
from pipeline.events.default.memory import Memory, Pairs
from pipeline.events.default.mending import NOTHING, plus
from pipeline.events.default.profiles import Profiles, dependents, governors, is_meaningful, taken
from pipeline.events.weights import Weights

FOLDS = 4
DENSE = {"vector": 2.0, "theme_vector": 1.5, "arguments_vector": 1.5, "sentence_vector": 1.5, "encoding": 5.0}
"""The views that marked text gives weights to, and the scale of each."""
SLIGHTLY = 0.1  # how much an added row or an unmarked word counts, beside a judged row's 1
PARTNERS = ("compound", "dobj", "nsubjpass")
RULED_OUT = -4.0  # log-odds
BATCH = 4_000  # words that are compared at once


class Prior(NamedTuple):
    variance: float
    dense_scale: float


FROM_TEXT, FROM_SHEETS = Prior(0.2, 1.0), Prior(0.5, 0.6)


@dataclass(frozen=True, eq=False)
class Detector:
    shipped: Mapping[str, np.ndarray]  # the network and the background, which know no types
    definitions: Mapping[str, str]  # of each type, in order
    memory: Memory
    mends: Weights
    extent: Weights
    double_tags: list[list[int]]  # the pairs of types that have shared a trigger

    @classmethod
    def of(cls, shipped: Mapping[str, np.ndarray], definitions: Mapping[str, str], examples: Marking) -> Detector:
        memory, _ = examples.memory(definition_stems(definitions, shipped["rarity"]))
        width = sum(examples.profiles[view].shape[1] for view in DENSE if view in examples.profiles)
        mends = Weights(NOTHING.arrays | {"dense": np.zeros((memory.size, width), np.float32)}, {})
        return cls(shipped, definitions, memory, mends, extent.learn(NOTHING, examples.triggers), _doubles(examples))

    def warned(self, *texts: Marking) -> Detector:
        """Rule out the phrases, such as "heart attack", that these texts have only as counterexamples."""
        right, wrong = [np.empty(0, np.uint64)], [np.empty(0, np.uint64)]
        for text in texts:
            memory, rows = text.memory(self.memory.definitions, self.memory)
            phrases = _phrases(text.tokens.at(text.rows[rows]), Column.of(self.types).take(memory.type))
            right.append(phrases.ids()[memory.is_example[phrases.rows]])
            wrong.append(phrases.ids()[~memory.is_example[phrases.rows]])
        ids = np.setdiff1d(np.concatenate(wrong), np.concatenate(right))
        return replace(self, mends=plus(self.mends, ids, np.full(len(ids), RULED_OUT)))

    @property
    def types(self) -> list[str]:
        return list(self.definitions)

    def with_types(self, names: list[str]) -> Detector:
        """With room for those that are new in any spelling."""
        new = {type_key(name): name for name in names}
        unknown = sorted(new[key] for key in new.keys() - set(map(type_key, self.definitions)))
        definitions = {**self.definitions, **dict.fromkeys(unknown, "")}
        memory = replace(self.memory, definitions=definition_stems(definitions, self.shipped["rarity"]))
        dense = np.pad(self.mends.arrays["dense"], ((0, memory.size - self.memory.size), (0, 0)))
        mends = Weights(self.mends.arrays | {"dense": dense}, {})
        return replace(self, definitions=definitions, memory=memory, mends=mends)

    def scores(self, words: Tokens, profiles: Profiles, also: np.ndarray | None = None) -> tuple[Pairs, np.ndarray]:
        """The log-odds of each word with the types that are near it, and with those that `also` marks."""
        found = [(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))]
        for start in range(0, len(words), BATCH):
            rows = np.arange(start, min(start + BATCH, len(words)))
            batch = taken(profiles, rows)
            affinities = self.memory.affinities(batch)
            wanted = self.memory.shortlist(affinities) | (False if also is None else also[rows])
            if len((pairs := Pairs(*np.nonzero(wanted.T)[::-1])).word):
                odds = log_odds(self.shipped, self.memory.compare(batch, pairs, affinities))
                odds += (_dense(batch) @ self.mends.arrays["dense"].T)[pairs]
                found.append((rows[pairs.word], pairs.type, odds))
        word, kind, odds = map(np.concatenate, zip(*found, strict=True))
        return Pairs(word, kind), odds + self.mends.scores(self._features(words, Pairs(word, kind)))

    def remembering(self, text: Marking) -> Detector:
        return replace(
            self,
            memory=self.memory.joined(text.memory(self.memory.definitions, self.memory)[0]),
            extent=extent.learn(self.extent, text.triggers),
            double_tags=[*self.double_tags, *(each for each in _doubles(text) if each not in self.double_tags)],
        )

    def taught(self, text: Marking) -> Detector:
        """Remember the marks, and mend the errors that are left when each document is judged without its own."""
        learned, rows = text.memory(self.memory.definitions, self.memory)
        folds, found = text.documents % FOLDS, []
        for fold in np.unique(folds):
            own, without = np.flatnonzero(folds == fold), self.memory.joined(learned.only(folds[rows] != fold))
            asked = text.tokens.at(text.rows[own]), taken(text.profiles, own), text.labels[own] == RIGHT
            pairs, odds = replace(self, memory=without).scores(*asked)
            found.append((own[pairs.word], pairs.type, odds))
        word, kind, odds = map(np.concatenate, zip(*found, strict=True))
        return self._mended(text, Pairs(word, kind), odds).remembering(text)

    def mended(self, text: Marking) -> Detector:
        """Mend the errors on a text, and remember none of it."""
        return self._mended(text, *self.scores(text.tokens.at(text.rows), text.profiles))

    def corrected(self, text: Marking, cut: float) -> Detector:
        """Learn from a sheet, whose marks are a biased sample: the rows that were found, and those that were missed.

        Missed rows come without the many words like them that were rightly left out, so they weigh little, and only
        one that was no candidate is remembered. An unmarked word is no evidence: it holds its own score where it was.
        """
        pairs, odds = self.scores(text.tokens.at(text.rows), text.profiles, text.labels == RIGHT)
        labels, is_anchor = text.labels[pairs], np.isin(text.rows, anchors_of(text.triggers))[pairs.word]
        is_missed = (labels == RIGHT) & (odds < cut)
        importance = np.where((labels == UNKNOWN) | is_missed, SLIGHTLY, 1) * (is_anchor | ~is_missed)
        targets = np.where(labels == UNKNOWN, expit(odds), labels)
        mended = self._fitted(text, pairs, odds, targets, importance, FROM_SHEETS)
        learned, rows = text.memory(self.memory.definitions)
        was_candidate = self.memory.shortlist(self.memory.affinities(text.profiles))[rows, learned.type]
        return replace(mended, memory=self.memory.joined(learned.only(learned.is_example & ~was_candidate)))

    def _mended(self, text: Marking, pairs: Pairs, odds: np.ndarray) -> Detector:
        return self._fitted(text, pairs, odds, text.labels[pairs], np.ones(len(odds)), FROM_TEXT)

    def _fitted(
        self, text: Marking, judged: Pairs, odds: np.ndarray, targets: np.ndarray, importance: np.ndarray, prior: Prior
    ) -> Detector:
        telling = np.flatnonzero((targets == RIGHT) | (odds > -5))
        pairs = Pairs(judged.word[telling], judged.type[telling])
        features = self._features(text.tokens.at(text.rows), pairs)
        learner = OffsetLogistic(variance=prior.variance).fit(
            features.csr(),
            targets[telling],
            odds[telling],
            importance=importance[telling],
            dense=prior.dense_scale * _dense(text.profiles)[pairs.word],
            groups=np.eye(self.memory.size, dtype=bool)[pairs.type],
        )
        mends = plus(self.mends, features.ids, learner.weights_)
        mends.arrays["dense"] = self.mends.arrays["dense"] + prior.dense_scale * learner.dense_weights_
        return replace(self, mends=mends)

    def _features(self, words: Tokens, pairs: Pairs) -> FeatureMatrix:
        word, kind = words.at(words.index[pairs.word]), Column.of(self.types).take(pairs.type)
        around = [each.only(is_meaningful(each)).lemma for each in dependents(word)] + [governors(word).lemma]
        features = [
            feature("bias", where=word.exists),
            feature("lemma", word.lemma),
            feature("type", kind),
            feature("type+lemma", kind, word.lemma),
            feature("type+word", kind, word.word.map(str.lower), word.tag.prefix(2)),
            feature("type+roleset", kind, word.roleset),
            feature("type+frame", kind, word.frame),
            feature("tag+relation", word.tag, word.relation),
            feature("lemma+relation", word.lemma, word.relation),
            _phrases(word, kind),
            *(feature(f"lemma+{step}", word.lemma, word.shift(step).lemma) for step in (-1, 1)),
            *(feature("type+argument", kind, lemmas) for lemmas in around),
            *(feature("lemma+argument", word.lemma, lemmas) for lemmas in around),
        ]
        return FeatureMatrix.from_features(len(word), features)

    def to_weights(self) -> Weights:
        parts = {"shipped": self.shipped, "memory": self.memory.to_arrays()}
        parts |= {"mends": self.mends.arrays, "extent": self.extent.arrays}
        arrays = {f"{part}.{name}": array for part, own in parts.items() for name, array in own.items()}
        return Weights(arrays, {"definitions": self.definitions, "double_tags": self.double_tags})

    @classmethod
    def from_weights(cls, weights: Weights) -> Detector:
        shipped, memory, mends, reach = (
            {name.partition(".")[2]: array for name, array in weights.arrays.items() if name.startswith(f"{part}.")}
            for part in ("shipped", "memory", "mends", "extent")
        )
        definitions, doubles = weights.facts["definitions"], weights.facts["double_tags"]
        return cls(shipped, definitions, Memory.from_arrays(memory), Weights(mends, {}), Weights(reach, {}), doubles)


def _phrases(words: Tokens, kinds: Column) -> Feature:
    """Each word with its object, or with the noun that it is compounded with. Names and pronouns fix no sense."""
    children = words.children
    partners = children.only(children.relation.isin(PARTNERS) & children.tag.isin(("NN", "NNS")))
    return feature("phrase", kinds, words.lemma, partners.lemma)


def _dense(profiles: Profiles) -> np.ndarray:
    return np.hstack([scale * profiles[view] for view, scale in DENSE.items() if view in profiles])


def _doubles(text: Marking) -> list[list[int]]:
    is_right = (text.labels == RIGHT).astype(np.float32)
    return np.argwhere(np.triu(is_right.T @ is_right, 1)).tolist()
