from collections import defaultdict
from itertools import product

import numpy as np
import pytest
from scipy import sparse

from learners.crf import Crf, viterbi


def problem(seed, n_labels=3, n_sequences=6, longest=4):
    random = np.random.default_rng(seed)
    bounds = np.cumsum([0, *random.integers(1, longest + 1, n_sequences)])
    features = sparse.csr_array((random.random((bounds[-1], 12)) < 0.4).astype(np.float32))
    labels, contexts = random.integers(n_labels, size=bounds[-1]), random.integers(3, size=bounds[-1])
    labels[0], contexts[0] = n_labels - 1, 2
    return features, labels, np.column_stack([bounds[:-1], bounds[1:]]), contexts


def best_by_search(scores, transitions, contexts):
    """Every path is tried. Of equals, the one with the lowest labels from the end wins."""
    n_labels = scores.shape[1]

    def total(path):
        steps = zip(contexts, (n_labels, *path), path, strict=False)
        return sum(scores[at, label] for at, label in enumerate(path)) + sum(transitions[step] for step in steps)

    return min(product(range(n_labels), repeat=len(scores)), key=lambda path: (-total(path), path[::-1]))


def obvious_perceptron(features, labels, sequences, contexts, sharing, *, epochs, margin, miss_margin, seed):
    """Keeps the weights after every sequence, and averages them at the end."""
    dense, n_labels, random = features.toarray(), len(sharing), np.random.default_rng(seed)
    weights, shared, own = np.zeros((12, n_labels)), *np.zeros((2, 3, n_labels + 1, n_labels))
    history = defaultdict(list)
    for _ in range(epochs):
        for start, stop in sequences[random.permutation(len(sequences))]:
            gold = labels[start:stop]
            ahead = [[0 if it == right else margin if it else miss_margin for it in range(n_labels)] for right in gold]
            path = best_by_search(dense[start:stop] @ weights + ahead, shared + own, contexts[start:stop])
            for chosen, sign in ((gold, 1), (path, -1)):
                for at, (previous, label) in enumerate(zip((n_labels, *chosen), chosen, strict=False)):
                    weights += sign * np.outer(dense[start + at], sharing[label])
                    shared[:, previous, label] += sign
                    own[contexts[start + at], previous, label] += sign * (contexts[start + at] > 0)
            history["weights"].append(weights.copy())
            history["transitions"].append(shared + own)
    return np.mean(history["weights"], axis=0), np.mean(history["transitions"], axis=0)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("n_labels", "longest"), [(1, 3), (3, 5), (9, 3)])
def test_viterbi_equals_search(seed, n_labels, longest):
    _, _, sequences, contexts = problem(seed, n_labels, longest=longest)
    random = np.random.default_rng(seed)
    scores = random.integers(-3, 3, (len(contexts), n_labels))  # small whole numbers, so that ties are common
    transitions = random.integers(-3, 3, (3, n_labels + 1, n_labels))
    expected = [label for a, b in sequences for label in best_by_search(scores[a:b], transitions, contexts[a:b])]
    assert viterbi(scores, transitions, sequences, contexts).tolist() == expected


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("n_labels", "longest"), [(3, 4), (9, 2)])
@pytest.mark.parametrize(("margin", "miss_margin", "share"), [(0, 0, 0), (1, 3, 0.5)])
def test_training_equals_the_obvious_perceptron(seed, n_labels, longest, margin, miss_margin, share):
    data = problem(seed, n_labels, longest=longest)
    sharing = np.eye(n_labels) + share * np.eye(n_labels, k=1)
    settings = {"epochs": 3, "margin": margin, "miss_margin": miss_margin, "seed": seed}
    crf = Crf(**settings).fit(*data, sharing)
    weights, transitions = obvious_perceptron(*data, sharing, **settings)
    learned = np.zeros_like(weights)
    learned[crf.columns_] = crf.weights_
    np.testing.assert_allclose(learned, weights, atol=1e-4)
    np.testing.assert_allclose(crf.transitions_, transitions, atol=1e-4)


def test_learns_labels_that_only_transitions_tell():
    features = sparse.csr_array(np.tile([[1, 0], [0, 1], [0, 1]], (4, 1)).astype(np.float32))
    labels, sequences, contexts = np.tile([1, 2, 0], 4), np.arange(0, 12, 3)[:, None] + [0, 3], np.zeros(12, int)
    crf = Crf().fit(features, labels, sequences, contexts)
    assert crf.predict(features, sequences, contexts).tolist() == labels.tolist()
    assert crf.errors_[0] > crf.errors_[-1] == 0


def test_refuses_a_context_without_transitions():
    with pytest.raises(ValueError, match="do not fit"):
        viterbi(np.zeros((1, 2)), np.zeros((1, 3, 2)), np.array([[0, 1]]), np.array([1]))


@pytest.mark.parametrize("seed", range(10))
def test_an_aggressive_step_puts_the_gold_ahead_by_the_root_of_its_errors(seed):
    features, labels, sequences, contexts = problem(seed, n_sequences=1, longest=6)
    crf = Crf(epochs=1, aggressive=True, averaged=False).fit(features, labels, sequences, contexts)
    scores = features[:, crf.columns_] @ crf.weights_

    def total(path):
        return scores[range(len(path)), path].sum() + crf.transitions_[contexts, [3, *path[:-1]], path].sum()

    first_guess = np.zeros_like(labels)  # all weights start at zero, and ties go to the lowest label
    assert total(labels) - total(first_guess) == pytest.approx(np.count_nonzero(labels) ** 0.5, abs=1e-4)


def test_each_sequence_learns_its_own_reading():
    features, readings = sparse.csr_array(np.eye(2, dtype=np.float32)), np.array([[1, 1], [2, 2]])
    crf = Crf().fit(features, readings, np.array([[0, 1, 0], [1, 2, 1]]), np.zeros(2, int))
    assert crf.predict(features, np.array([[0, 1], [1, 2]]), np.zeros(2, int)).tolist() == [1, 2]
