"""Realis values as labels. A corpus without realis teaches none, and its model gives none."""

from collections.abc import Sequence

import numpy as np

from features.matrix import FeatureMatrix
from pipeline.events.alignment import Found
from pipeline.events.examples import Examples


def annotated(examples: Examples) -> tuple[Found, FeatureMatrix, list[str], np.ndarray]:
    """The training mentions that have a realis, their features, the values that occur, and each one's label."""
    rows = [row for row in examples.mention_rows.tolist() if examples.everything[row][1].realis]
    found = [examples.everything[row] for row in rows]
    values, labels = np.unique([str(mention.realis) for _, mention in found], return_inverse=True)
    return found, examples.features.take(np.array(rows, np.intp)), values.tolist(), labels


def with_realis(found: Found, values: Sequence[str], labels: np.ndarray | None) -> Found:
    chosen = [None] * len(found) if labels is None else [values[label] for label in labels]
    return [(doc_id, mention._replace(realis=value)) for (doc_id, mention), value in zip(found, chosen, strict=True)]
