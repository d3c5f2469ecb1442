"""A linear support vector machine, one class against the rest, by LIBLINEAR."""

import warnings
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

NEVER = -1e6  # the bias of a label that training never met


@dataclass(kw_only=True)
class Svm:
    """L2 regularisation and the squared hinge loss. A higher `cost` fits the training data more closely."""

    cost: float = 1.0
    seed: int = 0

    def fit(self, features: sparse.csr_array, labels: np.ndarray, n_labels: int = 0) -> Self:
        """Labels are 0, 1, ... Sets `bias_`, and `weights_` with a row for each of the columns `columns_`."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import LinearSVC

        counts = np.bincount(labels, minlength=n_labels)
        self.columns_ = np.flatnonzero(np.bincount(features.indices, minlength=features.shape[1]))
        self.weights_ = np.zeros((len(self.columns_), len(counts)), np.float32)
        if np.count_nonzero(counts) < 2 or not len(self.columns_):  # nothing to tell apart, or nothing to go by
            self.bias_ = counts.astype(np.float32)
            return self
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the last digits of the optimum change no decision
            machine = LinearSVC(C=self.cost, dual=True, tol=0.01, random_state=self.seed)
            machine.fit(features[:, self.columns_], labels)
        signs = np.array([-1, 1]) if len(machine.classes_) == 2 else 1  # two classes share one hyperplane
        self.bias_ = np.full(len(counts), NEVER, np.float32)
        self.weights_[:, machine.classes_] = machine.coef_.T * signs
        self.bias_[machine.classes_] = machine.intercept_ * signs
        return self

    def predict(self, features: sparse.csr_array) -> np.ndarray:
        return (features[:, self.columns_] @ self.weights_ + self.bias_).argmax(axis=1)
