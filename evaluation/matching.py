"""The heaviest one-to-one matching in a sparse bipartite graph."""

from collections.abc import Mapping
from heapq import heappop, heappush

Weights = Mapping[int, Mapping[int, float]]
"""For each row, the positive weight of each column that it may take. Both are numbered from 0."""


def best_matching(weights: Weights) -> dict[int, int]:
    """The column of each matched row, such that the total weight is greatest.

    This is the Hungarian method by shortest augmenting paths. A search follows edges, so it never leaves its
    connected component. A row stays unmatched by taking the column `~row`, which is its own and weighs nothing.
    """
    row_of: dict[int, int] = {}
    prices: dict[int, float] = {}
    for row, columns in weights.items():
        favourite = max(columns, key=columns.__getitem__)
        if favourite in row_of:
            _augment(row, weights, row_of, prices)
        else:
            row_of[favourite] = row
    return {row: column for column, row in row_of.items() if column >= 0}


def _augment(row: int, weights: Weights, row_of: dict[int, int], prices: dict[int, float]) -> None:
    """Place `row` by the chain of moves that loses least, found by Dijkstra's search, and raise contested prices."""
    frontier: list[tuple[float, bool, int, int, int | None]] = []
    losses: dict[int, float] = {}
    moves: dict[int, tuple[int, int | None]] = {}  # for a column, the row that would take it and the one that it leaves
    held: int | None = None
    loss_so_far = 0.0
    while True:
        for column, weight in (*weights[row].items(), (~row, 0)):
            if column not in losses:  # at equal loss a free column comes first, and ends the search
                heappush(frontier, (loss_so_far + prices.get(column, 0) - weight, column in row_of, column, row, held))
        while frontier[0][2] in losses:
            heappop(frontier)
        loss, occupied, column, mover, left = heappop(frontier)
        losses[column], moves[column] = loss, (mover, left)
        if not occupied:
            break
        row, held = row_of[column], column
        loss_so_far = loss + weights[row][column] - prices.get(column, 0)

    for contested, its_loss in losses.items():
        prices[contested] = prices.get(contested, 0) + (loss - its_loss)
    vacant: int | None = column
    while vacant is not None:
        row_of[vacant], vacant = moves[vacant]
