import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.documents import Rules
from evaluation.nuggets import ROWS, Nuggets
from evaluation.scores import AVERAGED, Scores, score_corpus
from evaluation.significance import count_array, paired_bootstrap

mentions = st.tuples(
    st.builds(lambda begin, length: ((begin, begin + length),), st.integers(0, 5), st.integers(1, 2)),
    st.sampled_from(["die", "attack"]),
    st.sampled_from(["actual", "other"]),
    st.sampled_from(["a", "b", None]),
)
documents = st.lists(mentions, max_size=5).map(lambda rows: Nuggets(*zip(*rows, strict=True)))
corpora = st.fixed_dictionaries(dict.fromkeys("xyz", documents))
ONE = Nuggets([((0, 4),)], ["die"], ["actual"], [None])


def headlines(scores):
    coref = [scores.coref[name].f1 for name in AVERAGED]
    return np.nan_to_num([*(scores.micro(row).f1 for row in ROWS), scores.exact.f1, *coref, scores.coref_average])


def finding(found, size=40, **rules):
    return score_corpus({f"{n:02}": ONE for n in range(size)}, {f"{n:02}": ONE for n in found}, Rules(**rules))


@given(corpora, corpora, corpora)
def test_against_scoring_each_sample(gold, first, second):
    a, b = score_corpus(gold, first), score_corpus(gold, second)

    def of_sample(scores, drawn):
        return headlines(Scores({n: scores.documents["xyz"[place]] for n, place in enumerate(drawn)}))

    gaps = [of_sample(b, drawn) - of_sample(a, drawn) for drawn in np.random.default_rng(1).integers(3, size=(9, 3))]
    found = np.array(list(paired_bootstrap(a, b, samples=9, seed=1).differences.values())).T
    assert found[:2].tolist() == [headlines(a).tolist(), headlines(b).tolist()]
    assert found[3:5] == pytest.approx(np.percentile(gaps, [2.5, 97.5], axis=0), abs=0.021)  # truncation


@given(corpora, corpora)
def test_a_system_does_not_differ_from_itself(gold, system):
    scores = score_corpus(gold, system)
    assert {row[2:] for row in paired_bootstrap(scores, scores, samples=20).differences.values()} == {(0, 0, 0, 1)}


def test_the_p_value_is_twice_the_chance_of_drawing_no_better_document():
    a, b = finding(range(20)), finding(range(22))
    gain, loss = (paired_bootstrap(*pair).differences["type"] for pair in [(a, b), (b, a)])
    assert gain.p == loss.p == pytest.approx(2 * (38 / 40) ** 40, abs=0.02)
    assert (gain.low, gain.high) == (-loss.high, -loss.low)


def test_a_clear_gain_has_the_least_p_value():
    gain = paired_bootstrap(finding(range(10)), finding(range(40)), samples=999).differences["span"]
    assert 0 < gain.low < gain.difference < gain.high
    assert gain.p == 0.002


def test_stored_counts_give_the_same_result_for_the_same_seed():
    a, b = finding(range(20)), finding(range(25))
    stored = [np.array(count_array(scores).tolist()) for scores in (a, b)]
    assert paired_bootstrap(*stored, seed=1) == paired_bootstrap(a, b, seed=1) != paired_bootstrap(a, b, seed=2)


def test_nuggets_alone_and_few_documents():
    comparison = paired_bootstrap(finding([0], 2, hoppers=False), finding([1], 2, hoppers=False))
    assert list(comparison.differences) == ["span", "type", "realis", "all", "exact"]
    assert "only 2 documents" in comparison.warnings[0]


def test_other_gold_is_refused():
    with pytest.raises(ValueError, match="same gold"):
        paired_bootstrap(count_array(finding([0])), count_array(finding([0], 39)))
