import pytest
import torch
from safetensors.torch import load, save

from learners.encoder.training import Trainer


class Regression:
    """A task with dropout, a sparse table and a memory, whose held-out scores are dictated."""

    def __init__(self, scores):
        torch.manual_seed(0)
        layers = torch.nn.EmbeddingBag(9, 4, sparse=True), torch.nn.Dropout(), torch.nn.Linear(4, 1)
        self.network, self.scores, self.memory = torch.nn.Sequential(*layers), scores, {"epoch": torch.tensor(0)}
        self.states = []

    def losses(self, random):
        self.memory["epoch"] += 1
        for step in range(3):
            yield step / 3, (self.network(torch.tensor(random.integers(9, size=(5, 2)))) - 1).square().mean()

    def score(self):
        return self.scores[self.memory["epoch"] - 1]

    def fit(self, state=None):
        trainer = Trainer(epochs=len(self.scores), patience=2)
        return trainer.fit(self.network, self, state and load(state), lambda state: self.states.append(save(state)))

    def weights(self):
        return save(self.network.state_dict())


def test_it_stops_early_with_the_best_weights():
    task = Regression([0.2, 0.8, 0.5, 0.6, 0.9])
    assert task.fit() == [0.2, 0.8, 0.5, 0.6]
    after = [load(state)["now/2.weight"] for state in task.states]
    assert [torch.equal(task.network[2].weight, each) for each in after] == [False, True, False, False]


@pytest.mark.parametrize("scores", [[0.2, 0.8, 0.5, 0.6, 0.9], [None] * 4])
def test_it_resumes_from_any_epoch_to_the_same_bytes(scores):
    whole = Regression(scores)
    assert len(whole.fit()) == 4
    for done, state in enumerate(whole.states, 1):
        resumed = Regression(scores)
        resumed.fit(state)
        assert (resumed.weights(), resumed.states) == (whole.weights(), whole.states[done:])
