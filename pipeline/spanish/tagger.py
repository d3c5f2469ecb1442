"""The tagger: a CRF over the spelling of each word and its neighbours, stored with the rules for lemmas."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from features import Column, Feature, Tokens, feature
from features.matrix import FeatureMatrix
from learners.crf import viterbi
from pipeline.spanish.lemmas import Rules, lemma_of

FACTS, WEIGHTS = "facts.json", "weights.npz"


@dataclass(frozen=True, eq=False)
class Tagger:
    tags: list[str]
    rules: Rules
    ids: np.ndarray
    weights: np.ndarray
    transitions: np.ndarray

    def analyse(self, tokens: Tokens) -> tuple[list[str], list[str]]:
        """The tag and the lemma of each token. Needs `word` and `starts_sentence`."""
        scores = evidence(tokens).scores(self.ids, self.weights)
        labels = viterbi(scores, self.transitions, sentences_in(tokens), np.zeros(len(tokens), np.int32))
        tags = Column.of(self.tags).take(labels).to_list()
        pairs = list(zip(tokens.word.map(str.lower).to_list(), tags, strict=True))
        lemmas = {pair: lemma_of(self.rules, *pair) for pair in set(pairs)}
        return tags, list(map(lemmas.__getitem__, pairs))

    def save(self, folder: Path) -> None:
        facts = json.dumps({"tags": self.tags, "rules": self.rules}, ensure_ascii=False, separators=(",", ":"))
        (folder / FACTS).write_text(facts, encoding="utf-8")
        np.savez_compressed(
            folder / WEIGHTS, ids=self.ids, weights=self.weights.astype(np.float16), transitions=self.transitions
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / WEIGHTS) as arrays:
            weights = arrays["weights"].astype(np.float32)
            facts = json.loads((folder / FACTS).read_bytes())
            return cls(**facts, ids=arrays["ids"], weights=weights, transitions=arrays["transitions"])


def sentences_in(tokens: Tokens) -> np.ndarray:
    bounds = tokens.table.sentence_bounds
    return np.column_stack([bounds[:-1], bounds[1:]])


def evidence(tokens: Tokens) -> FeatureMatrix:
    return FeatureMatrix.from_features(len(tokens), _features(tokens))


def _features(tokens: Tokens) -> Iterator[Feature]:
    words = {distance: tokens.shift(distance).word.map(str.lower) for distance in range(-2, 3)}
    shapes = {distance: tokens.shift(distance).word.map(_shape) for distance in (-1, 0, 1)}
    yield feature("shape", shapes[0], tokens.starts_sentence)
    yield feature("shapes", *shapes.values())
    yield feature("beginning", words[0].prefix(4))
    for distance, word in words.items():
        yield feature(f"word[{distance}]", word)
    for length in range(1, 6):
        yield feature(f"ending{length}", _ending(words[0], length))
    for distance in (-1, 1):
        yield feature(f"ending[{distance}]", _ending(words[distance], 3))
        yield feature(f"word[{distance}]+ending", words[distance], _ending(words[0], 2))


def _ending(words: Column, length: int) -> Column:
    return words.map(lambda word: word[-length:])


def _shape(word: str) -> str:
    kinds = ("X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else "." for c in word)
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))[:4]
