"""The training loop of any network: AdamW with a falling rate, early stopping, and a state to resume from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from learners.encoder.pretrained import Encoder

Tensors = dict[str, Tensor]
WARM_UP = 0.05  # of the training
NOISE = 0.01  # a later epoch, whose rate is lower, is kept unless it scores this much under the best


class Task(Protocol):
    """What a network learns from. `memory` is whatever the task carries from one epoch to the next."""

    memory: Tensors

    def losses(self, random: np.random.Generator) -> Iterator[tuple[float, Tensor]]:
        """One epoch: for each batch, the share of the epoch that is done, and the loss."""

    def score(self) -> float | None:
        """From 0 to 1, on held-out examples, if there are any."""


@dataclass(kw_only=True)
class Trainer:
    """Training ends after `epochs`, or after `patience` in a row that were not worth keeping."""

    epochs: int
    patience: int
    rate: float = 2e-3
    encoder_rate: float = 5e-5  # for an `Encoder` within the network
    decay: float = 0.05
    seed: int = 0

    def fit(
        self, network: nn.Module, task: Task, state: Tensors | None = None, save: Callable[[Tensors], object] = id
    ) -> list[float]:
        """Leave the network with its best weights, and return each epoch's score.

        `save` is given the state after each epoch. Training from such a `state` ends as if it had never stopped.
        """
        optimizers, learned = self._optimizers(network), _learned(network)
        scores, kept, best = [], 0, _copy(learned)
        if state:
            scores, kept, best = state["scores"].tolist(), int(state["kept"]), _part(state, "best")
            network.load_state_dict(_part(state, "now"), strict=False)
            task.memory = _part(state, "memory")
            for number, optimizer in enumerate(optimizers):
                _restore(optimizer, _part(state, f"optimizer{number}"))
        while len(scores) < min(self.epochs, kept + self.patience):
            self._epoch(network, task, optimizers, len(scores))
            with torch.no_grad():
                network.eval()
                scores.append(np.nan if (score := task.score()) is None else score)
            if not scores[-1] < max(scores) - NOISE:
                kept, best = len(scores), _copy(learned)
            parts = {"now": learned, "best": best, "memory": task.memory}
            parts |= {f"optimizer{number}": _moments(optimizer) for number, optimizer in enumerate(optimizers)}
            progress = {"scores": torch.tensor(scores, dtype=torch.float64), "kept": torch.tensor(kept)}
            save(progress | {f"{part}/{name}": each for part, own in parts.items() for name, each in own.items()})
        network.load_state_dict(best, strict=False)
        network.eval()
        return scores

    def _epoch(self, network: nn.Module, task: Task, optimizers: list[torch.optim.Optimizer], epoch: int) -> None:
        random = np.random.default_rng([self.seed, epoch])
        torch.manual_seed(random.integers(2**63))
        network.train()
        dense = [weights for group in optimizers[0].param_groups for weights in group["params"]]
        for share, loss in task.losses(random):
            done = (epoch + share) / self.epochs
            loss.backward()
            nn.utils.clip_grad_norm_(dense, 5.0)
            for optimizer in optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = group["peak"] * min(done / WARM_UP + 0.01, 1) * (1 - done)
                optimizer.step()
                optimizer.zero_grad()

    def _optimizers(self, network: nn.Module) -> list[torch.optim.Optimizer]:
        """Tables of sparse features have their own, which touches only the rows that a batch uses."""

        def within(kind: type[nn.Module]) -> list[Tensor]:
            modules = (module for module in network.modules() if isinstance(module, kind))
            return [weights for module in modules for weights in module.parameters() if weights.requires_grad]

        pretrained, tables = within(Encoder), within(nn.EmbeddingBag)
        others = {*map(id, pretrained + tables)}
        own = [weights for weights in _learned(network).values() if id(weights) not in others]
        groups = [{"params": own, "peak": self.rate}, {"params": pretrained, "peak": self.encoder_rate}]
        dense = torch.optim.AdamW(groups, weight_decay=self.decay, fused=True)
        return [dense, torch.optim.SparseAdam([{"params": tables, "peak": self.rate}])] if tables else [dense]


def _learned(network: nn.Module) -> Tensors:
    return {name: weights for name, weights in network.named_parameters() if weights.requires_grad}


def _copy(tensors: Tensors) -> Tensors:
    return {name: each.detach().clone() for name, each in tensors.items()}


def _part(state: Tensors, part: str) -> Tensors:
    return {name.partition("/")[2]: each for name, each in state.items() if name.startswith(f"{part}/")}


def _moments(optimizer: torch.optim.Optimizer) -> Tensors:
    state = optimizer.state_dict()["state"]
    return {f"{number}/{name}": torch.as_tensor(each) for number, own in state.items() for name, each in own.items()}


def _restore(optimizer: torch.optim.Optimizer, moments: Tensors) -> None:
    numbers = {name.partition("/")[0] for name in moments}
    state = {
        int(number): {name: x if x.is_floating_point() else x.item() for name, x in _part(moments, number).items()}
        for number in numbers
    }
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
