"""The systems on made-up features, of which one tells whether a claim is correct."""

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.validation import keeping, paper_tables
from features import Column, feature
from features.matrix import FeatureMatrix
from pipeline.errors import SluiceError
from pipeline.slots.cut_offs import Record, passing, sweep
from pipeline.slots.examples import Examples
from pipeline.slots.systems import SYSTEMS, slot_system
from pipeline.slots.validator import Validator

SPOUSE, PARENTS, CHILDREN, AGE = "per:spouse", "per:parents", "per:children", "per:age"


def examples(counts, *, uninformed=(), conservative=True, assessed=True, misleading=False):
    slots = np.repeat(list(counts), list(counts.values()))
    rows = np.arange(len(slots))
    correct = rows % 3 == 0
    cue = np.where(np.isin(slots, uninformed), rows % 2 == 0, correct ^ misleading)
    columns = {"id": rows.astype(str), "source_id": (rows // 4).astype(str), "slot": slots}
    columns["conservative"] = np.broadcast_to(conservative, len(rows))
    columns["correct"] = pa.array(correct, mask=np.full(len(rows), not assessed))
    features = [feature(f"cue{copy}", cue) for copy in range(5)]
    return Examples(pa.table(columns), FeatureMatrix.from_features(len(rows), features), {})


def judged(name, train, test=None, dev=None):
    return Validator.fit(SYSTEMS[name], train, 0, dev).verdicts(test or train).to_pydict()


@pytest.mark.parametrize("name", ["conservative", "relaxed", "relaxed-two-stage"])
def test_a_classifier_with_few_examples_or_imprecise_rejections_is_dropped(name):
    train = examples({SPOUSE: 100, PARENTS: 99, AGE: 120}, uninformed=[AGE])
    found = judged(name, train)
    assert found["keep"] == [*train.is_correct[:100], *[True] * 219]
    assert found["trusted"] == [True] * 100 + [False] * 219
    assert found["accepted"][100:199] == train.is_correct[100:199].tolist()


def test_conservative_learns_only_from_its_own_set_and_judges_both():
    half = examples({SPOUSE: 150}, conservative=np.arange(150) < 75)
    assert (all(judged("conservative", half)["keep"]), all(judged("relaxed", half)["keep"])) == (True, False)
    assert not all(judged("conservative", examples({SPOUSE: 150}), half)["keep"][75:])


@pytest.mark.parametrize(("name", "learns"), [("relaxed", False), ("linear", True)])
def test_only_linear_judges_a_slot_by_its_inverse_and_neither_an_unseen_one(name, learns):
    test = examples({CHILDREN: 6, AGE: 6})
    found = judged(name, examples({PARENTS: 120}), test)
    assert found["keep"] == [*(test.is_correct[:6] if learns else [True] * 6), *[True] * 6]
    assert found["score"][6:] == [None] * 6


@pytest.mark.parametrize("name", ["relaxed", "linear"])
def test_dev_decides_whether_a_classifier_is_trusted(name):
    train = examples({SPOUSE: 120})
    assert all(judged(name, train, dev=examples({SPOUSE: 60}, misleading=True))["keep"])
    assert not all(judged(name, train, dev=examples({SPOUSE: 60}))["keep"])


@pytest.mark.parametrize("name", ["conservative", "relaxed-two-stage", "linear"])
@pytest.mark.parametrize("train", [examples({SPOUSE: 1}), examples({SPOUSE: 200}, assessed=False)])
def test_with_nothing_to_learn_from_all_is_kept(name, train):
    assert judged(name, train, examples({SPOUSE: 5}))["keep"] == [True] * 5


def test_a_saved_validator_gives_the_same_verdicts(tmp_path):
    train = examples({SPOUSE: 120, AGE: 30}, uninformed=[AGE])
    (validator := Validator.fit(SYSTEMS["relaxed-two-stage"], train, 0)).save(tmp_path)
    assert Validator.load(tmp_path).verdicts(train) == validator.verdicts(train)


@given(st.integers(1, 40), st.integers(2, 6), st.integers(0, 9))
def test_folds_part_the_documents(size, count, seed):
    claims = examples({SPOUSE: size})
    folds = np.array(claims.folds(count, seed))
    assert (folds.sum(axis=0) == 1).all()
    assert len(set(zip(claims.claims["source_id"].to_pylist(), folds.argmax(axis=0), strict=True))) == -(-size // 4)


def test_the_sweep_puts_the_best_cut_offs_first_and_of_equals_the_strictest():
    found, units = {"a": Record(200, 100), "b": Record(30, 100), "c": Record(200, 0)}, Column.of([*"aabbc"])
    accepted, correct = np.array([1, 0, 1, 0, 0], bool), np.array([1, 0, 1, 0, 1], bool)
    rows = sweep([(100, 85), (25, 85), (10, 85), (10, 0)], found, units, accepted, correct)
    assert (rows[0], [row[:2] for row in rows[1:]]) == ([25, 85, 2, 100], [[10, 85], [100, 85], [10, 0]])
    assert passing(found, 200, 100) == ["a"]


@given(st.lists(st.tuples(st.booleans(), st.booleans())))
def test_keeping_is_the_dice_coefficient(pairs):
    kept, correct = ([pair[side] for pair in pairs] for side in (0, 1))
    assert keeping(kept, correct).f1 == pytest.approx(200 * sum(map(all, pairs)) / max(sum(kept) + sum(correct), 1))


def test_the_papers_counts_give_its_table_12():
    counts = {"kept_correct": 21564, "kept_wrong": 34749, "rejected_correct": 554, "rejected_wrong": 1892}
    hops = {hop: {"micro": {"f1": 1.0}, "macro": {"f1": 1.0}} for hop in ("0", "1", "all")}
    run = {when: dict.fromkeys(("sf", "ldc_max", "ldc_mean"), hops) for when in ("before", "after")}
    (_, _, rows), _ = paper_tables({"conservative": {"test": {"responses": counts, "runs": {"a": run}}}})
    assert [[round(cell, 2) for cell in row[1:]] for row in rows] == [
        [36641, 2446, 1892, 77.35, 5.16, 9.68],
        [22118, 56313, 21564, 38.29, 97.5, 54.99],
        [58759, 58759, 22118, 37.64, 37.64, 37.64],
        [58759, 58759, 23456, 39.92, 39.92, 39.92],
    ]


def test_a_mistyped_system_or_a_needless_encoder_is_named():
    with pytest.raises(SluiceError, match="relaxed"):
        slot_system("relaxd")
    with pytest.raises(SluiceError, match="--encoder is for the neural"):
        slot_system("linear", encoder="x")
