from itertools import product

import numpy as np
import pytest

from learners.crf import viterbi
from learners.max_marginals import max_marginals


def by_trying_every_path(scores, transitions, contexts):
    best = np.full(scores.shape, -np.inf)
    for path in product(range(scores.shape[1]), repeat=len(scores)):
        total = sum(
            scores[at, label] + transitions[contexts[at], previous, label]
            for at, (previous, label) in enumerate(zip((-1, *path), path, strict=False))
        )
        best[range(len(path)), path] = np.maximum(best[range(len(path)), path], total)
    return best - best.max()


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_trying_every_path_and_with_viterbi(seed):
    random, labels = np.random.default_rng(seed), seed % 4 + 1
    scores, transitions = random.normal(size=(8, labels)), random.normal(size=(3, labels + 1, labels))
    sequences, contexts = np.array([[0, 1], [1, 5], [5, 8]]), random.integers(3, size=8)
    found = max_marginals(scores, transitions, sequences, contexts)
    slow = [by_trying_every_path(scores[a:b], transitions, contexts[a:b]) for a, b in sequences]
    assert found == pytest.approx(np.concatenate(slow))
    assert (found.argmax(axis=1) == viterbi(scores, transitions, sequences, contexts)).all()
