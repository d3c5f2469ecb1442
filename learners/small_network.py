"""A few one-layer networks over dense features, averaged into one that NumPy runs."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np


@dataclass(kw_only=True)
class SmallNetwork:
    """Rectified hidden units and the logistic loss, trained by Adam."""

    width: int = 24
    members: int = 3
    epochs: int = 8
    decay: float = 0.3
    seed: int = 0

    def fit(self, features: np.ndarray, labels: np.ndarray) -> dict[str, np.ndarray]:
        """The arrays that `log_odds` takes."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        mean, scale = features.mean(axis=0), features.std(axis=0) + np.float32(0.02)
        settings = {"alpha": self.decay, "batch_size": min(512, len(labels)), "learning_rate_init": 0.002}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the epochs are few on purpose
            nets = [
                MLPClassifier((self.width,), max_iter=self.epochs, random_state=self.seed + number, **settings).fit(
                    (features - mean) / scale, labels
                )
                for number in range(self.members)
            ]
        return {
            "mean": mean,
            "scale": scale,
            "hidden": np.hstack([net.coefs_[0] for net in nets]),
            "hidden_bias": np.hstack([net.intercepts_[0] for net in nets]),
            "output": np.hstack([net.coefs_[1].ravel() for net in nets]) / self.members,
            "output_bias": np.mean([net.intercepts_[1] for net in nets], axis=0),
        }


def log_odds(network: Mapping[str, np.ndarray], features: np.ndarray) -> np.ndarray:
    hidden = (features - network["mean"]) / network["scale"] @ network["hidden"] + network["hidden_bias"]
    return np.maximum(hidden, 0) @ network["output"] + network["output_bias"]
