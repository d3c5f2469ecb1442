import numpy as np
import pytest
import torch

from learners.calibration import Calibration
from learners.encoder.span_data import Spans
from learners.encoder.span_decoding import FLOOR, best_overlaps, best_spans, expected_overlap
from learners.latent_tree import ROOT, likeliest_clusters

seeds = pytest.mark.parametrize("seed", range(8))


def dice(a, b):
    one, other = ({(word, label) for word in range(first, last + 1)} for first, last, label in (a, b))
    return 2 * len(one & other) / (len(one) + len(other))


def chances(seed, words=7):
    random = np.random.default_rng(seed)
    drawn = random.random((words, random.integers(1, 4), 2)) ** 6
    drawn[np.add.outer(range(words), range(drawn.shape[1])) >= words] = 0
    return torch.tensor(drawn), {(a, a + more, label): p for (a, more, label), p in np.ndenumerate(drawn)}


def rows(spans):
    return list(zip(*(column.tolist() for column in spans), strict=True))


@seeds
def test_expected_overlap_is_the_weighted_sum_of_dice(seed):
    table, chance = chances(seed)
    slow = [sum(p * dice(span, other) for other, p in chance.items()) for span in chance]
    assert expected_overlap(table).flatten().tolist() == pytest.approx(slow)


@seeds
@pytest.mark.parametrize("together", [set(), {(0, 1)}])
def test_best_spans_are_taken_greedily(seed, together):
    table, chance = chances(seed)
    gain, kept = dict(zip(chance, expected_overlap(table).flatten().tolist(), strict=True)), []
    for span in sorted(chance, key=lambda span: -gain[span] - chance[span]):
        met = [other for other in kept if other[0] <= span[1] and span[0] <= other[1]]
        if gain[span] > FLOOR and chance[span] > FLOOR / 4 and all(together and span[:2] == o[:2] for o in met):
            kept.append(span)
    spans, gains = best_spans(table, together)
    assert rows(spans) == sorted(kept)
    assert gains.tolist() == [gain[span] for span in sorted(kept)]


def test_only_labels_that_go_together_share_a_span():
    table = torch.tensor([[[0.8, 0.7, 0.9]]])
    assert best_spans(table)[0].label.tolist() == [2]
    assert best_spans(table, {(0, 2), (0, 1)})[0].label.tolist() == [0, 2]


@seeds
def test_best_overlaps_finds_the_best_of_all_gold(seed):
    random = np.random.default_rng(seed)

    def draw(count):
        drawn = sorted((a, a + more, label) for a, more, label in random.integers(0, [12, 5, 2], (count, 3)).tolist())
        return drawn, Spans(*np.array(drawn, np.intp).reshape(-1, 3).T)

    (found, spans), (truth, gold) = draw(10), draw(seed)
    for span, partner, overlap in zip(found, *best_overlaps(spans, gold), strict=True):
        assert overlap == max((dice(span, other) for other in truth), default=0)
        assert not overlap or dice(span, truth[partner]) == overlap


@seeds
def test_a_mention_joins_the_cluster_with_most_probability(seed):
    random, slow = np.random.default_rng(seed), []
    options = [[ROOT, *range(start, mention)] for start, stop in [(0, 6), (6, 9)] for mention in range(start, stop)]
    odds = [random.dirichlet(np.ones(len(each))) for each in options]
    for mention, (antecedents, own) in enumerate(zip(options, odds, strict=True)):
        joined = np.array([mention if at == ROOT else slow[at] for at in antecedents])
        slow.append(max(joined, key=lambda cluster: own[joined == cluster].sum()))
    bounds = np.cumsum([0, *map(len, options)])
    assert likeliest_clusters(np.log(np.concatenate(odds)), bounds, np.concatenate(options)).tolist() == slow


@pytest.mark.parametrize(("intercept", "missed"), [(-2, 0), (-2, 3000), (1, 0), (1, 3000)])
def test_the_cut_gives_nearly_the_best_f1(intercept, missed):
    random, curve = np.random.default_rng(0), Calibration(intercept, 2, 0.7)
    scores = random.normal(-1, 2, 20_000)
    right = random.random(len(scores)) < curve(scores)
    gold = right.sum() + missed

    def f1(cut):
        return 2 * right[scores >= cut].sum() / ((scores >= cut).sum() + gold)

    assert f1(curve.best_cut(scores, right, gold)) > max(map(f1, np.linspace(-5, 5, 101))) - 0.003
    assert np.isfinite(curve.best_cut([], [], 0))
