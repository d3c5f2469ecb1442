import numpy as np

from learners.span_labels import labels_of, sharing_of, without_overlaps


def test_of_two_overlapping_spans_the_longer_or_else_the_first_is_labelled():
    spans = [[0, 0, 0], [0, 2, 1], [4, 5, 0], [5, 6, 1], [7, 7, 1]]
    assert labels_of(8, without_overlaps(spans)).tolist() == [3, 4, 4, 0, 1, 2, 0, 3]


def test_labels_share_by_kind_and_by_place_and_the_outside_shares_nothing():
    sharing = sharing_of(np.eye(2) / 2, 0.25)
    assert sharing[:2].tolist() == [[1, 0, 0, 0, 0], [0, 1.75, 0.5, 0.25, 0]]
