"""The train stage of the neural tagger."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from features.matrix import FeatureMatrix
from learners.encoder.span_data import Spans
from learners.encoder.span_ensemble import Ensemble
from learners.encoder.span_network import Shape
from learners.encoder.span_training import Labelled
from pipeline.annotation.reading import read_tokens
from pipeline.encoders.layer import COLUMN, stored_vectors
from pipeline.encoders.span_models import (
    common_features,
    encoder_width,
    known_features,
    member_data,
    train_members,
    words_of,
)
from pipeline.entities.examples import Examples
from pipeline.entities.spans import Label, are_nested, best_cut, longest_of, spans_of
from pipeline.events.extraction import read_matrix
from pipeline.events.folds import documents_of, slices_of
from pipeline.events.weights import Weights

LONGEST = 14  # tokens of a mention that can be found
USUAL_CUT = 0.35


def train(
    out: Path,
    *,
    corpus: Path,
    layers: Mapping[str, Path],
    matrix: Path,
    encoder: Path,
    settings: Mapping[str, Any],
    seed: int,
    checkpoints: Path,
    folds: Path | None = None,
    fold: int | None = None,
    dev: Mapping[str, Path] | None = None,
    dev_layers: Mapping[str, Path] | None = None,
) -> None:
    """Members stop on `dev`, or else each on a slice. What they find there sets the cut."""
    own, features = Examples(corpus, layers, frozenset(documents_of(folds, fold))), read_matrix(matrix)
    ids = common_features(features, np.flatnonzero(~own.tokens.doc_id.isin(own.left_out)))
    everything, stop_on = _labelled(own, features, ids, own.labels), None
    if dev and dev_layers:
        stop_on = _labelled(Examples(dev["corpus"], dev_layers), read_matrix(dev["matrix"]), ids, own.labels)
    doc_ids = own.tokens.at(own.tokens.table.document_bounds[:-1]).doc_id.to_list()
    is_learned = ~np.isin(doc_ids, list(own.left_out))
    slices = slices_of(doc_ids, set(doc_ids) - own.left_out, {each.doc_id for each in own.gold}, seed)
    data = partial(member_data, everything, is_learned, slices, stop_on)

    longest, nested, trials = longest_of(own.spans, 0.995, LONGEST), are_nested(own.spans), []
    shape = Shape(encoder_width(encoder), settings["width"], len(own.labels), longest, 0, len(ids), 0, 0)
    for member, held_out, _ in train_members(
        out, shape, data, settings=settings, encoder=encoder, seed=seed, checkpoints=checkpoints
    ):
        if held_out:
            words, sections, gold = held_out[:3]
            spans, chances = Ensemble([member], exact=True, nested=nested).read(words, sections).candidates()
            is_held = np.isin(words.sentence_of[gold.first], np.concatenate(sections))
            trials.append((np.column_stack(spans), chances, np.column_stack(gold)[is_held]))
    Weights({"ids": ids}, {"labels": own.labels, "nested": nested, "cut": best_cut(trials, USUAL_CUT)}).save(out)


def _labelled(examples: Examples, features: FeatureMatrix, ids: np.ndarray, labels: Sequence[Label]) -> Labelled:
    vectors = stored_vectors(read_tokens(examples.layers, [COLUMN]))
    words = words_of(examples.tokens, known_features(features, ids), vectors)
    return Labelled(words, words.sections(), Spans(*spans_of(examples.tokens, examples.gold, labels).T))
