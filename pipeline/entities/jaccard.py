"""Single-link clusters of token sets whose Jaccard similarity is above one half, without comparing all pairs."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)
Pair = tuple[int, int]


class Clusters(Generic[Item]):
    """Disjoint sets, in which an item that was never joined is alone."""

    def __init__(self) -> None:
        self._parents: dict[Item, Item] = {}

    def root(self, item: Item) -> Item:
        parents = self._parents
        while item in parents:
            parents[item] = parents.get(parents[item], parents[item])  # halve the path
            item = parents[item]
        return item

    def join(self, item: Item, other: Item) -> None:
        if (root := self.root(item)) != (other_root := self.root(other)):
            self._parents[root] = other_root


def similar_clusters(sets: Iterable[frozenset[str]]) -> dict[frozenset[str], int]:
    """A cluster's number for each distinct set.

    Sets of sizes m <= n are similar if they share over (m + n) / 3 tokens, so over n / 2 and over 2m / 3. With tokens
    ordered rarest first, their first two shared ones then lie in a short prefix of each (Bayardo, Ma and Srikant's
    prefix filter, by pairs). Only sets that share such a pair meet, and those of a cluster only until one fits.
    """
    distinct = sorted(dict.fromkeys(sets), key=len)
    rarest_first = reversed(Counter(chain.from_iterable(distinct)).most_common())
    rank = {token: place for place, (token, _) in enumerate(rarest_first)}
    clusters: Clusters[int] = Clusters()
    index: dict[Pair, dict[tuple[int, int], list[list[int]]]] = {}  # by size and reach, then a list for each cluster
    for number, tokens in enumerate(distinct):
        size, ranks = len(tokens), sorted(map(rank.__getitem__, tokens))
        for pair, reach in _prefix_pairs(ranks, size // 2 + 1):
            for (their_size, their_reach), lists in index[pair].items() if pair in index else ():
                for members in lists if 3 * min(reach, their_reach) > size + their_size else ():
                    if clusters.root(members[0]) != clusters.root(number) and any(
                        3 * len(tokens & distinct[other]) > size + their_size for other in members
                    ):
                        clusters.join(number, members[0])
        for pair, reach in _prefix_pairs(ranks, 2 * size // 3 + 1):
            alike = index.setdefault(pair, {})
            alike[size, reach] = _merged([*alike.get((size, reach), ()), [number]], clusters)
    return {tokens: clusters.root(number) for number, tokens in enumerate(distinct)}


def _prefix_pairs(ranks: list[int], overlap: int) -> Iterator[tuple[Pair, int]]:
    """The pairs that can open so large an overlap, each with its reach: the largest that it can open."""
    for second in range(1, min(len(ranks), len(ranks) - overlap + 2)):
        for first in ranks[:second]:
            yield (first, ranks[second]), len(ranks) - second + 1


def _merged(lists: list[list[int]], clusters: Clusters[int]) -> list[list[int]]:
    by_root: dict[int, list[int]] = {}
    for members in lists:
        if (kept := by_root.setdefault(clusters.root(members[0]), members)) is not members:
            kept += members
    return list(by_root.values())
