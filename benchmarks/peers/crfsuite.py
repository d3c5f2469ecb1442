"""CRFsuite's averaged perceptron, set up once for every comparison."""

from collections.abc import Iterable
from pathlib import Path

from pycrfsuite import ItemSequence, Tagger, Trainer

from pipeline.events.systems import LTI1

PASSES = LTI1.decisions["nuggets"].settings["epochs"]


def perceptron(examples: Iterable[tuple[ItemSequence, list[str]]]) -> Trainer:
    """It weighs only the pairs of feature and label that the data has, which is its default and its fastest."""
    trainer = Trainer("ap", {"max_iterations": PASSES, "epsilon": 0, "feature.possible_transitions": True}, False)
    for items, labels in examples:
        trainer.append(items, labels)
    return trainer


def open_tagger(model: Path) -> Tagger:
    tagger = Tagger()
    tagger.open(str(model))
    return tagger
