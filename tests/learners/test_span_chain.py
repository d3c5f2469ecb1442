from itertools import product

import numpy as np
import pytest
from scipy import sparse

from learners.span_chain import SpanChain


@pytest.mark.parametrize("seed", range(5))
def test_span_probabilities_equal_a_sum_over_all_paths(seed):
    random, size, kinds = np.random.default_rng(seed), 4, 2
    weights, steps = random.normal(size=(size, 5)).astype("f4"), random.normal(size=(6, 5)).astype("f4")
    expected, total = np.zeros((size, 3, kinds)), 0.0
    for path in product(range(5), repeat=size):
        odds = np.exp(weights[range(size), path].sum() + steps[(5, *path[:-1]), path].sum())
        total += odds
        for first, label in enumerate(path):
            more = next((n for n, later in enumerate(path[first + 1 :]) if later != label + 1), size - first - 1)
            if label % 2 and more < 3:
                expected[first, more, label // 2] += odds
    twice = sparse.csr_array(np.tile(np.eye(size), (2, 1)))
    chain = SpanChain(np.arange(size), weights, steps, np.array(1))
    found = chain.probabilities(twice, np.arange(2 * size) % size == 0, 3)
    assert found == pytest.approx(np.tile(expected / total, (2, 1, 1)), abs=1e-5)


@pytest.mark.parametrize("index_type", [np.int32, np.int64])
def test_it_learns_whatever_the_type_of_the_indices(index_type):
    words = np.tile([0, 1, 2, 0], 50)
    features = sparse.csr_array((np.ones(200), words.astype(index_type), np.arange(201, dtype=index_type)))
    starts = np.arange(0, 200, 4)
    spans, sentences = np.column_stack([starts + 1, starts + 2, 0 * starts]), np.column_stack([starts, starts + 4])
    found = SpanChain.fit(features, spans, sentences, 1, seed=0).probabilities(features[:4], np.arange(4) == 0, 2)
    assert np.argwhere(found > 0.5).tolist() == [[1, 1, 0]]
