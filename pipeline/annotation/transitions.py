"""The greedy moves of spaCy's parser and name recogniser, by their weights and rules, in compiled loops."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numba import njit

from pipeline.annotation.encoding import Batch, parts

if TYPE_CHECKING:
    from spacy.pipeline import DependencyParser, EntityRecognizer

SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
BEGIN, INSIDE, LAST, UNIT, OUTSIDE = range(5)
PARSING, NAMING = "SDLRB", "BILUO"  # spaCy's letters for them
NONE = -1
_compiled = njit(cache=True, fastmath={"reassoc", "contract", "nnan", "nsz"})


class Mover:
    """A move has a kind and a label. A few tokens stand for a state, and a small network scores its moves."""

    def __init__(self, component: DependencyParser | EntityRecognizer, letters: str) -> None:
        names = [component.moves.get_class_name(number).partition("-") for number in range(component.moves.n_moves)]
        self.labels = ["", *sorted({label for _, _, label in names} - {""})]
        self.moves = np.array([(letters.index(kind), self.labels.index(label)) for kind, _, label in names])
        narrowing, last = parts(component.model, "linear")
        lower = component.model.get_ref("lower")
        self.narrowing = narrowing.get_param("W").T, narrowing.get_param("b")
        self.weights = np.ascontiguousarray(lower.get_param("W").transpose(3, 0, 2, 1))
        self.absent = lower.get_param("pad")[0].transpose(0, 2, 1).ravel()
        self.network = lower.get_param("b").T.ravel(), last.get_param("W"), last.get_param("b")

    def parse(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """How many rows on each token's head is, and the number of its label. A root has 0 for both."""
        return _parse(self._evidence(batch), self.network, self.moves, batch.bounds)

    def name(self, batch: Batch, ends_sentence: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The kind of each token's move, and the number of its label."""
        kinds, labels = self.moves[_name(self._evidence(batch), self.network, self.moves, ends_sentence)].T
        return kinds, labels

    def _evidence(self, batch: Batch) -> np.ndarray:
        """What each token adds to the hidden layer from each place in a state. The last row is for `NONE`."""
        (weights, bias), found = self.narrowing, np.empty((len(batch.vectors) + 1, len(self.absent)), np.float32)
        np.matmul(batch.vectors @ weights + bias, self.weights.reshape(len(bias), -1), out=found[:-1])
        found[NONE] = self.absent
        return found.reshape(len(found), self.weights.shape[1], -1)


@_compiled
def _best(evidence: np.ndarray, network: Any, state: Any, allowed: np.ndarray, hidden: np.ndarray) -> int:
    """The best allowed move, where the tokens of `state` are in their places. `hidden` is room to work in."""
    hidden_bias, weights, bias = network
    width = weights.shape[1]
    for at in range(len(hidden)):
        hidden[at] = hidden_bias[at]
    for place, token in enumerate(state):
        own = evidence[token, place]
        for at in range(len(hidden)):
            hidden[at] += own[at]
    second = hidden[width:]
    for at in range(width):
        second[at] = max(hidden[at], second[at])
    best, best_score = NONE, np.float32(0)
    for move in range(len(allowed)):
        if allowed[move]:
            score = bias[move]
            for at in range(width):
                score += weights[move, at] * second[at]
            if best == NONE or score > best_score:
                best, best_score = move, score
    return best


@_compiled
def _parse(evidence: np.ndarray, network: Any, moves: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Arc-eager with repairs (Honnibal and Johnson 2015). Arrays by token have a last row for `NONE`."""
    size = len(evidence)
    heads, labels = np.zeros(size, np.int64), np.zeros(size, np.int64)
    left, right, earlier_right = np.full(size, NONE), np.full(size, NONE), np.full(size, NONE)  # the latest dependents
    starts_sentence, was_returned = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    allowed, hidden = np.empty(len(moves), np.bool_), np.empty(evidence.shape[2], np.float32)
    for passage in range(len(bounds) - 1):
        stack, buffer = [NONE, NONE, NONE], [NONE, NONE]
        for token in range(bounds[passage + 1] - 1, bounds[passage] - 1, -1):
            buffer.append(token)
        while stack[-1] != NONE or buffer[-1] != NONE:
            top, first, second = stack[-1], buffer[-1], buffer[-2]
            can_join = top != NONE and first != NONE and not starts_sentence[first]
            can_shift = top == NONE or (can_join and second != NONE and not was_returned[first])
            can_break = second != NONE and second == first + 1 and not starts_sentence[second]
            by_kind = can_shift, top != NONE, can_join, can_join, can_break
            for move in range(len(moves)):
                allowed[move] = by_kind[moves[move, 0]]
            state = first, second, top, stack[-2], stack[-3], left[first], left[top], right[top]
            move = _best(evidence, network, state, allowed, hidden)
            kind, label = moves[move, 0], moves[move, 1]
            if kind == SHIFT:
                stack.append(buffer.pop())
            elif kind == REDUCE:
                stack.pop()
                if heads[top] == 0 and stack[-1] != NONE:
                    buffer.append(top)
                    was_returned[top] = True
            elif kind == LEFT:
                if heads[top]:
                    right[top + heads[top]] = earlier_right[top]
                heads[top], labels[top], left[first], was_returned[first] = first - top, label, stack.pop(), False
            elif kind == RIGHT:
                heads[first], labels[first], earlier_right[first], right[top] = top - first, label, right[top], first
                stack.append(buffer.pop())
            else:
                starts_sentence[second] = True
    return heads[:-1], labels[:-1]


@_compiled
def _name(evidence: np.ndarray, network: Any, moves: np.ndarray, ends_sentence: np.ndarray) -> np.ndarray:
    """Each token's move. A name ends with its sentence at the latest."""
    chosen, start, open_label = np.empty(len(ends_sentence), np.int64), NONE, 0
    allowed, hidden = np.empty(len(moves), np.bool_), np.empty(evidence.shape[2], np.float32)
    for token in range(len(chosen)):
        is_open, goes_on = start != NONE, not ends_sentence[token]
        by_kind = not is_open and goes_on, is_open and goes_on, is_open, not is_open, not is_open
        for move in range(len(moves)):
            kind, label = moves[move, 0], moves[move, 1]
            allowed[move] = by_kind[kind] and (label == open_label if is_open else label > 0 or kind == OUTSIDE)
        move = chosen[token] = _best(evidence, network, (token, start, token - 1 if is_open else NONE), allowed, hidden)
        if moves[move, 0] == BEGIN:
            start, open_label = token, moves[move, 1]
        elif moves[move, 0] == LAST:
            start = NONE
    return chosen
