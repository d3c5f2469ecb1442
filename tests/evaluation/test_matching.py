import random

import pytest
from scipy.optimize import linear_sum_assignment

from evaluation.matching import best_matching


def test_a_row_gives_way_or_goes_unmatched_for_a_better_total():
    assert best_matching({0: {0: 3, 1: 2}, 1: {0: 2}}) == {0: 1, 1: 0}
    assert best_matching({0: {0: 1}, 1: {0: 2}}) == {1: 0}
    assert best_matching({}) == {}


@pytest.mark.parametrize("weight", [random.Random.random, lambda rng: rng.randint(1, 3)], ids=["distinct", "tied"])
def test_the_total_equals_that_of_a_dense_solver(weight):
    rng = random.Random(0)
    for _ in range(100):
        rows, columns = rng.randint(1, 40), rng.randint(5, 40)
        weights = {i: {j: weight(rng) for j in rng.sample(range(columns), rng.randint(1, 5))} for i in range(rows)}
        dense = [[weights[i].get(j, 0) for j in range(columns)] for i in range(rows)]
        best = sum(dense[i][j] for i, j in zip(*linear_sum_assignment(dense, maximize=True), strict=True))
        matching = best_matching(weights)
        assert len(set(matching.values())) == len(matching)
        assert sum(weights[i][j] for i, j in matching.items()) == pytest.approx(best)
