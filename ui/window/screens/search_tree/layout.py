"""Which nodes of a tree are drawn, and where."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ai.engine.trace import FrozenTree


class Place(NamedTuple):
    column: float
    row: int


def excerpt(tree: FrozenTree, spine: Sequence[int], columns: int, rows: int) -> list[int]:
    """As much of the tree under the spine's first node as fits, the spine included.

    The most visited nodes come first, but the spine's rivals count as if they were at the top.
    """

    def interest(node: int) -> tuple[float, int]:
        parent = tree.parent(node)
        return tree.visits(node) / tree.visits(parent if parent in spine else spine[0]), -node

    depths = {node: depth for depth, node in enumerate(spine)}
    forks = set(spine[:-1])
    waiting = {child for node in spine[: rows - 1] for child in tree.children(node)} - set(spine)
    width = 1
    while waiting:
        node = max(waiting, key=interest)
        waiting.remove(node)
        parent = tree.parent(node)
        if parent in forks and width == columns:
            continue
        width += parent in forks
        forks.add(parent)
        depths[node] = depths[parent] + 1
        if depths[node] < rows - 1:
            waiting.update(tree.children(node))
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
