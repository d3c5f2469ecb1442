import json
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.coreference import (
    METRICS,
    b_cubed,
    blanc,
    ceaf_e,
    ceaf_m,
    coreference_links,
    muc,
    non_coreference_links,
)
from evaluation.counts import Counts
from evaluation.scores import truncated

partitions = st.dictionaries(st.integers(0, 11), st.integers(0, 4)).map(
    lambda labels: [{item for item in labels if labels[item] == label} for label in sorted(set(labels.values()))]
)


def test_the_reference_cases_to_the_last_digit(shared):
    cases = json.loads((shared / "scoring/conll-reference/expected.json").read_text())
    cases = [case for case in cases if not case["response_repeats_a_mention"]]
    assert len(cases) == 33
    for case in cases:
        key, response = case["key"], case["response"]
        for name, printed in case["printed"].items():
            if name == "blanc":
                score = blanc(key, response)
            else:
                counts = METRICS[name](key, response)
                assert counts == pytest.approx([printed[field] for field in Counts._fields]), (case["id"], name)
                score = counts.score()
            assert truncated(score) == tuple(float(printed[part]) for part in score._fields), (case["id"], name)


def test_an_example_with_items_on_one_side_only():
    key, response = ["abc", "d", "e"], ["ab", "x", "ey", "z"]
    assert muc(key, response) == (1, 2, 1, 2)
    assert b_cubed(key, response) == pytest.approx((2.5, 6, 7 / 3, 5))
    assert ceaf_m(key, response) == (3, 6, 3, 5)
    assert ceaf_e(key, response) == pytest.approx((22 / 15, 4, 22 / 15, 3))
    assert blanc(key, response).f1 == pytest.approx(0.3)


@given(partitions, partitions)
def test_ceaf_agrees_with_trying_every_matching(key, response):
    def best(similarity):
        fewer, more = sorted([key, response], key=len)
        return max(sum(map(similarity, fewer, chosen)) for chosen in permutations(more, len(fewer)))

    assert ceaf_m(key, response).r_num == best(lambda a, b: len(a & b))
    assert ceaf_e(key, response).r_num == pytest.approx(best(lambda a, b: 2 * len(a & b) / (len(a) + len(b))))


@given(partitions, partitions)
def test_link_counts_agree_with_listing_the_pairs(key, response):
    def together(clusters):
        return {pair for cluster in clusters for pair in combinations(sorted(cluster), 2)}

    def apart(clusters):
        return together([set().union(*clusters)]) - together(clusters)

    for metric, pairs in [(coreference_links, together), (non_coreference_links, apart)]:
        both = len(pairs(key) & pairs(response))
        assert metric(key, response) == (both, len(pairs(response)), both, len(pairs(key)))


@given(partitions, partitions)
def test_swapping_the_sides_swaps_precision_and_recall(key, response):
    for metric in METRICS.values():
        assert metric(key, response)[:2] == pytest.approx(metric(response, key)[2:])


def test_blanc_leaves_out_a_kind_of_link_that_the_key_lacks():
    assert blanc(["a", "b", "c"], ["ab", "c"]) == pytest.approx((1, 2 / 3, 0.8))
    assert blanc(["abc"], ["ab", "c"]) == pytest.approx((1, 1 / 3, 0.5))
    assert blanc(["a"], ["a"]) == (0, 0, 0)


@pytest.mark.parametrize(("clusters", "message"), [(["ab", "bc"], "listed twice"), (["a", ""], "empty")])
def test_clusters_that_are_no_partition_are_refused(clusters, message):
    with pytest.raises(ValueError, match=message):
        muc(["abc"], clusters)


def test_percentages_are_truncated():
    assert truncated(Counts(2, 3, 57, 100).score())[:2] == (66.66, 56.99)
