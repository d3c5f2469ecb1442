"""The features that choose a frame and its roles. An edit here needs the weights to be rebuilt."""

from collections.abc import Iterator

import numpy as np

from features import Column, Feature, Tokens, feature
from features.arguments import Candidates, path_features, voice
from pipeline.frames.lexicon import word_class

COLUMNS = ("word", "lemma", "tag", "head", "relation", "supersense")


def frame_features(targets: Tokens, phrase: Column, is_example: np.ndarray) -> Iterator[Feature]:
    """Only running text tells how common a sense is, so some features keep FrameNet's examples apart from it."""
    lemma, kind, head, child = targets.lemma, word_class(targets), targets.at(targets.head), targets.children
    inner = child.child("pobj")
    content = child.at(np.where(inner.exists, inner.index, child.index))
    yield feature("source", is_example)
    yield feature("source+lemma", lemma, is_example)
    yield feature("source+lemma+class", lemma, kind, is_example)
    yield feature("source+phrase", lemma, phrase, is_example)
    yield feature("phrase", lemma, phrase)
    yield feature("in_phrase", phrase != "")
    yield feature("word+tag", targets.word, targets.tag)
    yield feature("supersense", targets.supersense)
    for name, unit in (("lemma", lemma), ("class", kind)):
        yield feature(f"{name}+relation", unit, targets.relation, voice(targets))
        yield feature(f"{name}+head", unit, head.lemma)
        yield feature(f"{name}+head_supersense", unit, targets.relation, head.supersense)
        yield feature(f"{name}+object", unit, targets.child("dobj", "nsubjpass").exists)
        yield feature(f"{name}+child_relation", unit, child.relation)
        yield feature(f"{name}+child", unit, child.lemma)
        yield feature(f"{name}+child_supersense", unit, child.relation, content.supersense)
        for distance in (-1, 1):
            yield feature(f"{name}+lemma{distance}", unit, targets.shift(distance).lemma)
            yield feature(f"{name}+tag{distance}", unit, targets.shift(distance).tag)
    yield feature("content", content.lemma)
    yield feature("nearby", targets.between(*_window(targets, 6)).lemma)


def _window(targets: Tokens, size: int) -> tuple[np.ndarray, np.ndarray]:
    bounds, sentence = targets.table.sentence_bounds, targets.sentence
    return np.maximum(targets.index - size, bounds[sentence]), np.minimum(
        targets.index + size + 1, bounds[sentence + 1]
    )


def role_features(candidates: Candidates, frame: Column, is_example: np.ndarray) -> Iterator[Feature]:
    """`frame` and `is_example` describe each candidate's target."""
    target, phrase, content = candidates.predicate, candidates.phrase, candidates.content
    path, marker, form = candidates.path, candidates.marker, voice(target)
    yield from path_features(candidates)
    yield feature("source+path", path, is_example)
    yield feature("frame", frame)
    yield feature("frame+path", frame, path)
    yield feature("frame+path+voice", frame, path, form, target.child("dobj").exists)
    yield feature("frame+side", frame, form, np.sign(phrase.index - target.index))
    yield feature("frame+marker", frame, phrase.relation, marker)
    yield feature("frame+content", frame, content.lemma)
    yield feature("frame+supersense", frame, content.supersense, content.tag)
    yield feature("target+path", frame, target.lemma, path, marker)
    yield feature("path+supersense", path, content.supersense)
