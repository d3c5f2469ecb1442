from itertools import product

import numpy as np
import pytest

from learners.k_best import best_paths


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("length", "n_labels"), [(1, 1), (1, 3), (2, 2), (4, 3), (3, 7)])
def test_five_best_equal_brute_force(seed, length, n_labels):
    random = np.random.default_rng(seed)
    scores, transitions = random.normal(size=(length, n_labels)), random.normal(size=(n_labels + 1, n_labels))

    def total(path):
        return scores[range(length), path].sum() + transitions[[n_labels, *path[:-1]], path].sum()

    expected = sorted(map(list, product(range(n_labels), repeat=length)), key=total, reverse=True)[:5]
    paths, totals = best_paths(scores, transitions, 5)
    assert paths.tolist() == expected
    np.testing.assert_allclose(totals, list(map(total, expected)))


def test_tied_paths_are_distinct():
    paths, _ = best_paths(np.zeros((3, 2)), np.zeros((3, 2)), 5)
    assert len(np.unique(paths, axis=0)) == 5
