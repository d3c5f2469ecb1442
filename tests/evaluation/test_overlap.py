from hypothesis import given
from hypothesis import strategies as st

from evaluation.overlap import overlapping_pairs

pieces = st.builds(lambda begin, length: (begin, begin + length), st.integers(0, 20), st.integers(1, 8))
spans = st.lists(st.lists(pieces, min_size=1, max_size=3), max_size=6)


def dice(one, other):
    one, other = ([position for piece in span for position in range(*piece)] for span in (one, other))
    return 2.0 * len(set(one) & set(other)) / (len(one) + len(other))


@given(spans, spans)
def test_the_sweep_agrees_with_sets_of_positions(gold, system):
    pairs = [(dice(one, other), g, s) for s, other in enumerate(system) for g, one in enumerate(gold)]
    assert overlapping_pairs(gold, system) == sorted((pair for pair in pairs if pair[0]), key=lambda pair: -pair[0])


def test_spans_that_touch_do_not_overlap():
    assert overlapping_pairs([[(0, 4)]], [[(4, 8)]]) == []


def test_a_span_may_be_of_any_length():
    assert overlapping_pairs([[(0, 10**400)]], [[(0, 3 * 10**400)]]) == [(0.5, 0, 0)]
