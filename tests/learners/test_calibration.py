import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.calibration import Calibration


@pytest.mark.parametrize("scale", [0.001, 1, 500])
def test_it_finds_the_true_curve_at_any_scale(scale):
    random = np.random.default_rng(0)
    scores = random.normal(-1, 2, 20_000)
    truth = 1 / (1 + np.exp(0.5 - np.where(scores < 0, 2, 0.7) * scores))
    calibration = Calibration.fit(scores * scale, random.random(len(scores)) < truth)
    assert abs(calibration(scores * scale) - truth).max() < 0.03


@given(st.lists(st.tuples(st.integers(-1000, 1000), st.booleans()), max_size=8))
def test_any_examples_give_rising_probabilities(examples):
    calibration = Calibration.fit([score for score, _ in examples], [right for _, right in examples])
    probabilities = calibration(np.linspace(-2000, 2000, 41))
    assert (np.diff([0, *probabilities, 1]) >= 0).all()
    assert probabilities[0] < probabilities[-1]


def test_a_few_right_examples_give_no_certainty():
    assert 0.6 < Calibration.fit([1, 2, 3], [True] * 3)([2])[0] < 0.9
