import pytest

from evaluation.calibration import calibration_error, reliability


def test_the_error_weighs_each_bin_by_its_answers():
    bins = reliability([0.25, 0.25, 0.9, 1.0], [True, False, True, False])
    assert calibration_error(bins) == pytest.approx((0.5 + 0.9) / 4)


def test_parts_are_pooled_and_not_averaged():
    assert calibration_error(reliability([0.5], [True]), reliability([0.5], [False])) == 0


def test_no_answers_have_no_error():
    assert calibration_error(reliability([], [])) is calibration_error() is None
