"""The coreference metrics of the CoNLL reference scorer (Pradhan et al. 2014).

A metric takes the key's clusters K_i and the response's clusters R_j of one document, as in
`muc([{1, 2, 3}], [{1, 2}, {3}]).score()`. An item may be on one side only, and singletons count.
The formulas write n_ij for |K_i ∩ R_j|. A ratio with a zero denominator is 0.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from math import comb

from evaluation.counts import Counts, Score, add_up
from evaluation.matching import best_matching

Clusters = Sequence[Collection[Hashable]]


class Contingency:
    """How two partitions intersect, which is all that a metric needs to know of them."""

    def __init__(self, key: Clusters, response: Clusters) -> None:
        self.key_sizes = list(map(len, key))
        self.response_sizes = list(map(len, response))
        self.key_items = sum(self.key_sizes)
        self.response_items = sum(self.response_sizes)
        in_key = {item: i for i, cluster in enumerate(key) for item in cluster}
        in_response = {item: j for j, cluster in enumerate(response) for item in cluster}
        if (len(in_key), len(in_response)) != (self.key_items, self.response_items):
            raise ValueError("An item is listed twice on one side. The clusters of a side must be disjoint.")
        if not all(key) or not all(response):
            raise ValueError("A cluster is empty. Leave it out.")
        self.shared = [(in_key[item], j) for item, j in in_response.items() if item in in_key]  # each item's (i, j)
        self.cells = Counter(self.shared)  # the n_ij above 0


class Metric:
    """A function of a `Contingency`, made callable on plain clusters. Metrics can share one table through `count`."""

    def __init__(self, count: Callable[[Contingency], Counts]) -> None:
        self.count = count
        self.__doc__ = count.__doc__

    def __call__(self, key: Clusters, response: Clusters) -> Counts:
        return self.count(Contingency(key, response))


@Metric
def mention_identification(table: Contingency) -> Counts:
    """The items on both sides, over the response's items for precision and the key's for recall."""
    return Counts(len(table.shared), table.response_items, len(table.shared), table.key_items)


@Metric
def muc(table: Contingency) -> Counts:
    """MUC (Vilain et al. 1995): R = Σ (n_ij - 1) / Σ (|K_i| - 1) over n_ij > 0, and P likewise with R_j.

    Singletons earn nothing, so even a perfect answer scores 0 when the key has no link.
    """
    links = len(table.shared) - len(table.cells)
    return Counts(
        links, table.response_items - len(table.response_sizes), links, table.key_items - len(table.key_sizes)
    )


@Metric
def b_cubed(table: Contingency) -> Counts:
    """B³ (Bagga and Baldwin 1998): R = Σ (n_ij² / |K_i|) / Σ |K_i|, and P likewise with R_j.

    An item on one side only earns nothing. Terms are added item by item, which gives the official last digit.
    """
    precision = recall = 0.0
    for cell in table.shared:
        i, j = cell
        n = table.cells[cell]
        precision += n / table.response_sizes[j]
        recall += n / table.key_sizes[i]
    return Counts(precision, table.response_items, recall, table.key_items)


@Metric
def ceaf_m(table: Contingency) -> Counts:
    """Mention CEAF (Luo 2005): Σ n_ij over the best one-to-one matching of clusters, over the items of each side.

    A cluster left without a partner earns nothing.
    """
    similarity = _best_similarity(table.cells)
    return Counts(similarity, table.response_items, similarity, table.key_items)


@Metric
def ceaf_e(table: Contingency) -> Counts:
    """Entity CEAF (Luo 2005): Σ 2 n_ij / (|K_i| + |R_j|) over the best matching, over the clusters of each side.

    A singleton weighs as much as a large cluster. A cluster left without a partner earns nothing.
    """
    key_sizes, response_sizes = table.key_sizes, table.response_sizes
    similarity = _best_similarity(
        {(i, j): 2 * n / (key_sizes[i] + response_sizes[j]) for (i, j), n in table.cells.items()}
    )
    return Counts(similarity, len(response_sizes), similarity, len(key_sizes))


@Metric
def coreference_links(table: Contingency) -> Counts:
    """Half of `blanc`: the pairs that both sides put together, over the pairs that each side puts together."""
    links = _pairs(table.cells.values())
    return Counts(links, _pairs(table.response_sizes), links, _pairs(table.key_sizes))


@Metric
def non_coreference_links(table: Contingency) -> Counts:
    """Half of `blanc`: the pairs that both sides keep apart, over the pairs that each side keeps apart."""
    in_key, in_response = [0] * len(table.key_sizes), [0] * len(table.response_sizes)
    for i, j in table.shared:
        in_key[i] += 1
        in_response[j] += 1
    apart = _pairs([len(table.shared)]) - _pairs(in_key) - _pairs(in_response) + _pairs(table.cells.values())
    response_apart = _pairs([table.response_items]) - _pairs(table.response_sizes)
    return Counts(apart, response_apart, apart, _pairs([table.key_items]) - _pairs(table.key_sizes))


def blanc(key: Clusters, response: Clusters) -> Score:
    """BLANC (Recasens and Hovy 2011; Luo et al. 2014): the mean of the scores of links and of non-links.

    Its F1 is the mean of two F1 values. A kind of link that the key lacks is left out, and with neither it is 0.
    """
    return blanc_of(coreference_links(key, response), non_coreference_links(key, response))


def blanc_of(links: Counts, non_links: Counts) -> Score:
    """`blanc` from the counts of its two halves, which may be totals over many documents."""
    halves = [counts.score() for counts in (links, non_links) if counts.r_den] or [Score(0.0, 0.0, 0.0)]
    return Score(*(add_up(values) / len(halves) for values in zip(*halves, strict=True)))


METRICS = {
    "mention_identification": mention_identification,
    "muc": muc,
    "bcub": b_cubed,
    "ceafm": ceaf_m,
    "ceafe": ceaf_e,
    "blanc_coref_links": coreference_links,
    "blanc_noncoref_links": non_coreference_links,
}
"""The metrics whose counts add up over documents, by their names in JSON."""


def count_all(key: Clusters, response: Clusters) -> dict[str, Counts]:
    table = Contingency(key, response)
    return {name: metric.count(table) for name, metric in METRICS.items()}


def _pairs(sizes: Iterable[int]) -> int:
    """How many unordered pairs lie within groups of these sizes."""
    return sum(map(comb, sizes, repeat(2)))


def _best_similarity(similarities: Mapping[tuple[int, int], float]) -> float:
    weights: dict[int, dict[int, float]] = {}
    for (i, j), similarity in similarities.items():
        weights.setdefault(i, {})[j] = similarity
    # The official scorer turns each similarity into a cost and back, which shows in its last digit.
    return add_up([1 - (1 - weights[i][j]) for i, j in sorted(best_matching(weights).items())])
