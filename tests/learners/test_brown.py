from itertools import combinations

import numpy as np
import pytest
from scipy import sparse

from learners.brown import TABULATED, BrownClustering


def counted(text, words):
    bigrams = np.zeros((words, words), int)
    np.add.at(bigrams, (text[:-1], text[1:]), 1)
    return bigrams, np.bincount(text, minlength=words)


def quality(clusters, bigrams, counts):
    total = 0.0
    for a in clusters:
        for b in clusters:
            if together := bigrams[np.ix_(a, b)].sum():
                total += together * np.log(together / counts[a].sum() / counts[b].sum())
    return total


def merged(window, kept, joined):
    return {name: words + window[joined] * (name == kept) for name, words in window.items() if name != joined}


@pytest.mark.parametrize(("seed", "classes", "scale"), [(0, 2, 1), (1, 5, 1), (2, 7, 1), (3, 30, 1), (4, 4, TABULATED)])
def test_each_merge_is_the_best_by_brute_force(seed, classes, scale):
    random = np.random.default_rng(seed)
    text = random.permutation(np.append(np.arange(16), random.zipf(1.4, 300) % 16))
    bigrams, counts = (scale * each for each in counted(text, 16))
    waiting, window = np.argsort(-counts, kind="stable").tolist(), {}
    for kept, joined in BrownClustering(classes).merges(sparse.csr_array(bigrams), counts).tolist():
        while waiting and len(window) <= classes:
            window[waiting[0]] = waiting[:1]
            del waiting[0]
        best = max(quality(merged(window, *pair).values(), bigrams, counts) for pair in combinations(window, 2))
        window = merged(window, kept, joined)
        assert quality(window.values(), bigrams, counts) == pytest.approx(best, rel=1e-10)
    assert (waiting, len(window)) == ([], 1)


def test_paths_are_the_leaves_of_a_tree_and_find_the_word_classes():
    text = np.tile([0, 3, 6, 9], 500) + np.random.default_rng(0).integers(3, size=2000)
    bigrams, counts = counted(text, 12)
    paths = BrownClustering(12).fit_predict(sparse.csr_array(bigrams), counts)
    assert len(set(paths)) == 12
    assert sum(2.0 ** -len(path) for path in paths) == 1
    assert not any(a.startswith(b) or b.startswith(a) for a, b in combinations(paths, 2))
    for start in range(0, 12, 3):
        stem = min(paths[start : start + 3], key=len)[:-1]
        assert [word for word, path in enumerate(paths) if path.startswith(stem)] == [start, start + 1, start + 2]
    assert len(set(BrownClustering(4).fit_predict(sparse.csr_array(bigrams), counts))) == 4
