import numpy as np
import pytest

from features.matrix import FeatureMatrix
from learners.ranker import NO_LABEL, WEIGHT_STEP, Menus, Ranker


def matrix(rows):
    hashes = np.random.default_rng(0).integers(2**63, size=100).astype(np.uint64)
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    return FeatureMatrix.of(len(rows), [(owners, hashes[[each for row in rows for each in row]])])


def test_predictions_are_the_softmax_of_summed_weights():
    random = np.random.default_rng(1)
    features = matrix([random.choice(100, 5, replace=False) for _ in range(40)])
    menus, menu = [[0, 1, 2], [7], [300, 4]], random.integers(3, size=40)
    weights = random.integers(-127, 128, 256).astype(np.int8)
    labels, probabilities = Ranker.of(weights).predict(features, Menus.of(menus, menu))
    for row, ids in enumerate(np.split(features.ids[features.indices], features.indptr[1:-1])):
        allowed = menus[menu[row]]
        odds = np.exp([WEIGHT_STEP * sum(int(weights[(int(i) + label) % 256]) for i in ids) for label in allowed])
        assert labels[row] == allowed[odds.argmax()]
        assert probabilities[row] == pytest.approx(odds.max() / odds.sum())


def test_it_learns_the_same_weights_each_time():
    labels = np.arange(60) % 3
    features, menus = matrix([[label, 50] for label in labels]), Menus.of([range(3)], np.zeros(60))
    first, second = (Ranker(bits=12).fit(features, menus, labels) for _ in range(2))
    assert (first.predict(features, menus)[0] == labels).all()
    assert (first.weights_ == second.weights_).all()


def test_a_label_off_the_menu_teaches_nothing_and_an_empty_menu_gives_none():
    features, menus = matrix([[1], [2]]), Menus.of([[3, 4], []], np.arange(2))
    ranker = Ranker(bits=8).fit(features, menus, np.array([9, 9]))
    assert not ranker.weights_.any()
    assert ranker.predict(features, menus)[0].tolist() == [3, NO_LABEL]
