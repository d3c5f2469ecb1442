import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize

from learners.svm import Svm


@pytest.mark.parametrize("n_labels", [2, 3])
def test_equals_direct_minimisation_of_the_squared_hinge(n_labels):
    random = np.random.default_rng(n_labels)
    dense, labels = (random.random((40, 6)) < 0.4).astype(np.float32), random.integers(n_labels, size=40)
    svm = Svm(cost=0.3).fit(sparse.csr_array(dense), labels)
    with_bias = np.column_stack([dense, np.ones(40)])

    def objective(weights, signs):
        return weights @ weights / 2 + 0.3 * (np.maximum(1 - signs * (with_bias @ weights), 0) ** 2).sum()

    for label in range(n_labels):
        best = minimize(objective, np.zeros(7), args=(np.where(labels == label, 1, -1),)).x
        np.testing.assert_allclose([*svm.weights_[:, label], svm.bias_[label]], best, atol=0.01)


def test_with_nothing_to_go_by_it_takes_the_commonest_label():
    nothing = sparse.csr_array((3, 2), dtype=np.float32)
    assert Svm().fit(nothing, np.array([0, 1, 1])).predict(nothing).tolist() == [1, 1, 1]
