"""Single-link clusters of token sets whose Jaccard similarity is above one half, without comparing all pairs."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, combinations
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)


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
    index: dict[tuple[int, int], list[list[int]]] = {}  # the sets that have a pair, in a list for each cluster
    for number, tokens in enumerate(distinct):
        size, ranks = len(tokens), sorted(map(rank.__getitem__, tokens))
        for pair in _prefix_pairs(ranks, size // 2 + 1):
            for members in index.get(pair, ()):
                if clusters.root(members[0]) != clusters.root(number) and any(
                    3 * len(tokens & distinct[other]) > size + len(distinct[other]) for other in members
                ):
                    clusters.join(number, members[0])
        for pair in _prefix_pairs(ranks, 2 * size // 3 + 1):
            index[pair] = _merged([*index.get(pair, ()), [number]], clusters)
    return {tokens: clusters.root(number) for number, tokens in enumerate(distinct)}


def _prefix_pairs(ranks: list[int], overlap: int) -> Iterator[tuple[int, int]]:
    return combinations(ranks[: len(ranks) - overlap + 2], 2)


def _merged(lists: list[list[int]], clusters: Clusters[int]) -> list[list[int]]:
    by_root: dict[int, list[int]] = {}
    for members in lists:
        if (kept := by_root.setdefault(clusters.root(members[0]), members)) is not members:
            kept += members
    return list(by_root.values())
