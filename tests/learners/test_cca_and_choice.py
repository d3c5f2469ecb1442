import numpy as np

from learners.cca import Cca, project, unit
from learners.choice import fit_choice, probabilities


def test_cca_undoes_a_linear_map_on_held_out_pairs():
    random = np.random.default_rng(0)
    left = random.normal(size=(250, 12))
    right = left @ random.normal(size=(12, 12)) + 5 + random.normal(size=left.shape) / 10
    cca = Cca().fit(left[:200], right[:200])
    cosines = unit(project(left[200:], cca.left_)) @ unit(project(right[200:], cca.right_)).T
    assert cosines.argmax(axis=1).tolist() == list(range(50))


def test_a_choice_follows_its_data_or_else_its_prior():
    groups, right, prior = [np.eye(2)] * 4, [0, 0, 0, 1], np.array([0.0, 2.0])
    assert np.allclose(probabilities(fit_choice(groups, right, prior, pull=1e-6)), [0.75, 0.25], atol=1e-3)
    assert np.allclose(fit_choice(groups, right, prior, pull=1e6), prior, atol=1e-3)
