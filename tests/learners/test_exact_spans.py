import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from learners.exact_spans import likeliest_spans


@given(st.integers(0, 10**6), st.booleans())
def test_spans_are_those_of_the_obvious_greedy_choice(seed, nested):
    chances = np.random.default_rng(seed).random((7, 3, 2))
    words = {(a, a + more, k): set(range(a, a + more + 1)) for a, more, k in np.argwhere(chances > 0.7).tolist()}
    kept = []
    for span in sorted(words, key=lambda span: -chances[span[0], span[1] - span[0], span[2]]):
        own, others = words[span], [words[other] for other in kept]
        if all(own.isdisjoint(other) or (nested and (own < other or other < own)) for other in others):
            kept.append(span)
    spans, own = likeliest_spans(chances, 0.7, nested=nested)
    assert list(map(tuple, spans.tolist())) == sorted(kept)
    assert own.tolist() == [chances[a, b - a, k] for a, b, k in sorted(kept)]
