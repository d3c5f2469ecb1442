import numpy as np

from evaluation.html.marks import Reason
from features import Column, feature
from pipeline.events.weights import Weights
from pipeline.reports.reasons import SHOWN, Evidence, Question

WORDS = Column.of(["raid", "wed", "new"])
FEATURES = [feature("word", WORDS), feature("nowhere", where=np.zeros(3, bool)), feature("long", WORDS == "raid")]
LABELS = [["none"], ["Attack"], ["Attack", "Die"], ["Marry"]]
WEIGHTS = Weights.of(
    np.array([*FEATURES[0].ids()[:2], FEATURES[2].ids()[0]]),
    np.array([[1, 4, 2, 3], [0, 0, 0, 5], [5, 0, 0, 0]]),
    {},
)


def reasons(*questions, labels=LABELS):
    return dict(Evidence(FEATURES, 3).weigh(WEIGHTS, labels, questions))


def test_a_feature_weighs_its_lead_over_the_rival():
    assert reasons(Question(0, "Attack"), Question(1, "Attack", "Marry"), Question(2, "Die", "none")) == {
        0: Reason("Attack against none", [("long=True", -5), ("word=raid", 3)]),
        1: Reason("Attack against Marry", [("word=wed", -5)]),
        2: Reason("Die against none", []),
    }


def test_labels_that_were_never_learned():
    assert reasons(Question(0, "Sue"), Question(1, "Attack", "Sue")) == {
        1: Reason("Attack against Marry", [("word=wed", -5)])
    }


def test_unnamed_columns_give_the_best_against_the_next():
    assert reasons(Question(0, "Attack"), labels=[])[0].features == [("long=True", 5), ("word=raid", -3)]


def test_only_the_heaviest_are_named():
    features = [feature(f"f{number}", where=np.ones(1, bool)) for number in range(20)]
    table = np.column_stack([np.zeros(20), np.arange(20) * (-1) ** np.arange(20)])
    weights = Weights.of(np.concatenate([each.ids() for each in features]), table, {})
    ((_, reason),) = Evidence(features, 1).weigh(weights, LABELS[:2], [Question(0, "Attack")])
    assert [name for name, _ in reason.features] == [f"f{19 - rank}" for rank in range(SHOWN)]
