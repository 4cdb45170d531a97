"""Which nodes of a tree are drawn, and where."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush, nlargest
from typing import NamedTuple

from ai.engine.trace import FrozenTree


class Place(NamedTuple):
    column: float
    row: int


def excerpt(tree: FrozenTree, spine: Sequence[int], columns: int, rows: int) -> list[int]:
    """As much of the tree under the spine's first node as fits, the spine included.

    Each node on the spine keeps its favourite moves, and the rest goes to the most visited.
    """

    favourites = {
        child for node in spine for child in nlargest(3, tree.children(node), key=tree.visits)
    }
    depths: dict[int, int] = {}
    waiting: list[tuple[bool, int, int]] = []

    def include(node: int, depth: int) -> None:
        depths[node] = depth
        for child in tree.children(node) if depth < rows - 1 else ():
            if child not in spine:
                heappush(waiting, (child not in favourites, -tree.visits(child), child))

    for depth, node in enumerate(spine):
        include(node, depth)
    width, forks = 1, set(spine[:-1])
    while waiting:
        *_, node = heappop(waiting)
        parent = tree.parent(node)
        if width < columns or parent not in forks:  # an only child stands under its parent
            width += parent in forks
            forks.add(parent)
            include(node, depths[parent] + 1)
    return sorted(depths)


def arrange(tree: FrozenTree, nodes: Iterable[int]) -> dict[int, Place]:
    """Each leaf gets a column, and a parent stands midway over its children.

    The nodes are in rising order, and the first is the ancestor of the rest.
    """
    top, *rest = nodes
    below = defaultdict(list)
    for node in rest:
        below[tree.parent(node)].append(node)
    places: dict[int, Place] = {}
    leaves = 0

    def place(node: int, row: int) -> float:
        nonlocal leaves
        columns = [place(child, row + 1) for child in below[node]] or [leaves]
        leaves += not below[node]
        places[node] = Place((columns[0] + columns[-1]) / 2, row)
        return places[node].column

    place(top, 0)
    return places


def extent(places: dict[int, Place]) -> tuple[int, int]:
    """The number of columns and of rows."""
    columns, rows = zip(*places.values(), strict=True)
    return int(max(columns)) + 1, max(rows) + 1
