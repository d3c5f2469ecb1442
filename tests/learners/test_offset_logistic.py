import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from learners.offset_logistic import OffsetLogistic
from learners.small_network import SmallNetwork, log_odds


@pytest.mark.parametrize("seed", range(3))
def test_without_offsets_it_is_plain_logistic_regression(seed):
    random = np.random.default_rng(seed)
    features, labels = random.random((60, 5)).round(), random.random(60) < 0.4
    fitted = OffsetLogistic(variance=0.7).fit(sparse.csr_array(features), labels, np.zeros(60))
    plain = LogisticRegression(C=0.7, fit_intercept=False, tol=1e-8).fit(features, labels)
    assert fitted.weights_ == pytest.approx(plain.coef_[0], abs=1e-3)


def test_targets_that_agree_with_the_offsets_change_nothing():
    offsets = np.linspace(-3, 3, 8)
    fitted = OffsetLogistic().fit(sparse.csr_array(np.eye(8)), expit(offsets), offsets, dense=np.ones((8, 2)))
    assert not fitted.weights_.any() and not fitted.dense_weights_.any()


def test_each_group_has_its_own_dense_weights():
    groups = np.eye(2, dtype=bool)[[0, 0, 1, 1]]
    fitted = OffsetLogistic().fit(
        sparse.csr_array((4, 0)), groups[:, 0], np.zeros(4), dense=np.ones((4, 1)), groups=groups
    )
    assert fitted.dense_weights_[0, 0] > 0.3 and fitted.dense_weights_[1, 0] < -0.3


def test_the_small_network_learns_what_no_line_separates():
    features = np.random.default_rng(0).normal(size=(2000, 2)).astype(np.float32)
    labels = features[:, 0] * features[:, 1] > 0
    network = SmallNetwork(members=2, epochs=30).fit(features, labels)
    assert ((log_odds(network, features) > 0) == labels).mean() > 0.9
