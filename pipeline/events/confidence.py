"""A nugget's confidence, for any system: the probability that it overlaps a gold nugget of its type.

Until they are calibrated, candidates carry their system's raw score as their `confidence`.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy as np

from evaluation.overlap import overlapping_pairs
from learners.calibration import Calibration
from pipeline.corpus.ontology import type_key
from pipeline.events.alignment import Found

FILE = "calibration.json"
UNCALIBRATED = "uncalibrated"  # the file that marks a decoding whose nuggets have raw scores
DIGITS = 4

Curve = Callable[[np.ndarray], np.ndarray]
"""From raw scores to confidences, such as a `Calibration`."""


def are_right(candidates: Found, gold: Found) -> np.ndarray:
    """Whether each candidate overlaps a gold nugget of its type, one to one.

    The most confident choose first, so the answer for a candidate is the same under any threshold that keeps it.
    """
    rows, spans, key_of = defaultdict(list), defaultdict(list), cache(type_key)
    for row, (doc_id, mention) in enumerate(candidates):
        rows[doc_id, key_of(mention.type)].append(row)
    for doc_id, mention in gold:
        spans[doc_id, key_of(mention.type)].append(mention.spans)
    right, scores = np.zeros(len(candidates), bool), scores_of(candidates)
    for key in rows.keys() & spans.keys():
        own, taken = rows[key], set()
        pairs = overlapping_pairs(spans[key], [candidates[row][1].spans for row in own])
        for _, partner, at in sorted(pairs, key=lambda pair: (-scores[own[pair[2]]], -pair[0])):
            if partner not in taken and not right[own[at]]:
                taken.add(partner)
                right[own[at]] = True
    return right


def scores_of(candidates: Found) -> np.ndarray:
    return np.array([mention.confidence or 0.0 for _, mention in candidates])


def fit_calibration(candidates: Found, gold: Found) -> Calibration | None:
    """From a system's candidates in documents that it did not learn from. Without any there is none."""
    return Calibration.fit(scores_of(candidates), are_right(candidates, gold)) if candidates else None


def calibrated(candidates: Found, calibration: Curve | None, threshold: float | None = None) -> Found:
    """The candidates with confidences for their raw scores, less those under `threshold`."""
    if calibration is None:
        return [(doc_id, mention._replace(confidence=None)) for doc_id, mention in candidates]
    confidences = calibration(scores_of(candidates)).round(DIGITS).tolist()
    return [
        (doc_id, mention._replace(confidence=confidence))
        for (doc_id, mention), confidence in zip(candidates, confidences, strict=True)
        if threshold is None or confidence >= threshold
    ]


def save_calibration(calibration: Calibration | None, folder: Path) -> None:
    if calibration:
        folder.mkdir(exist_ok=True)
        (folder / FILE).write_text(json.dumps(asdict(calibration)))


def load_calibration(folder: Path) -> Calibration | None:
    return Calibration(**json.loads((folder / FILE).read_bytes())) if (folder / FILE).is_file() else None
