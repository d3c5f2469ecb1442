import numpy as np
import pytest
from scipy import sparse

from learners.latent_tree import ROOT, STEPS, Choices, LatentTree, best_clusters


def problem(seed):
    random = np.random.default_rng(seed)
    bounds = np.cumsum([0, *random.integers(1, 6, 5)])
    documents = np.column_stack([bounds[:-1], bounds[1:]])
    options = [[ROOT, *range(start, mention)] for start, stop in documents for mention in range(start, stop)]
    choices = Choices(np.cumsum([0, *map(len, options)]), np.concatenate(options))
    features = sparse.csr_array((random.random((len(choices.antecedent), 40)) < 0.5).astype(np.float32))
    return features, choices, random.integers(3, size=bounds[-1]), documents


def obvious_tree(features, choices, clusters, documents, *, step, margin, seed, epochs):
    """The weights after every document."""
    dense, weights, history, random = features.toarray().astype(float), np.zeros(40), [], np.random.default_rng(seed)
    for _ in range(epochs):
        for start, stop in documents[random.permutation(len(documents))]:
            delta, loss, is_right = np.zeros(40), 0, True
            for mention in range(start, stop):
                root, *links = range(*choices.bounds[mention : mention + 2])
                correct = [row for row in links if clusters[choices.antecedent[row]] == clusters[mention]] or [root]
                score = {row: round(dense[row] @ weights, 9) for row in (root, *links)}
                cost = {row: 1.5 if row == root else 1 for row in score}
                latent = max(correct, key=score.get)
                predicted = max((score[row] + margin * cost[row] * (row not in correct), -row) for row in score)[1] * -1
                is_right &= predicted in correct
                delta += dense[latent] - dense[predicted]
                loss += cost[predicted] * (latent != predicted)
            if not is_right and (norm := delta @ delta):
                sizes = {"cmu": loss / norm**0.5, "passive-aggressive": max(loss - weights @ delta, 0) / norm}
                weights = weights + sizes.get(step, 1) * delta
            history.append(weights)
    return history


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("margin", [0, 0.37])
def test_training_equals_the_obvious_tree(seed, step, margin):
    settings = {"step": step, "margin": margin, "seed": seed, "epochs": 2}
    history = obvious_tree(*problem(seed), **settings)
    np.testing.assert_allclose(LatentTree(**settings).fit(*problem(seed)).weights_, np.mean(history, 0), atol=1e-9)
    np.testing.assert_allclose(
        LatentTree(averaged=False, **settings).fit(*problem(seed)).weights_, history[-1], atol=1e-9
    )


@pytest.mark.parametrize("runs", [1, 3])
def test_learns_the_training_clusters(runs):
    features, choices, clusters, documents = problem(0)
    found = LatentTree(epochs=200, runs=runs).fit(features, choices, clusters, documents).predict(features, choices)
    for start, stop in documents:
        gold, ours = clusters[start:stop], found[start:stop]
        assert (np.equal.outer(gold, gold) == np.equal.outer(ours, ours)).all()


def test_ties_go_to_the_root_and_then_to_the_earliest():
    choices = Choices(np.array([0, 1, 3, 6]), np.array([ROOT, ROOT, 0, ROOT, 0, 1]))
    assert best_clusters(np.array([0, 0, 0, 0, 1, 1]), choices).tolist() == [0, 1, 0]
