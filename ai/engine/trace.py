"""Watching a search from outside, one simulation at a time.

The search runs as it always does. What a simulation did is read from the difference that it made
to the tree, and every score comes from the function that the search itself calls.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ai.engine.analysis import children
from ai.engine.search import Budget, Search, Stop, never
from ai.engine.tree import (
    NONE,
    ROOT,
    Tree,
    exploration_bonus,
    exploration_scale,
    first_play_utility,
)
from game.compiled import random_below, seed_compiled
from game.position import Position
from game.rules import random_move


class Option(NamedTuple):
    """A move as selection weighs it, for the player who would make it."""

    move: int
    node: int  # NONE until the move has been tried
    visits: int
    value: float  # for an untried move, what it is assumed to be worth
    prior: float
    bonus: float

    @property
    def score(self) -> float:
        return self.value + self.bonus


@dataclass(frozen=True, eq=False)
class FrozenTree:
    """A search's tree as it stood at one moment. A node keeps its number as the tree grows."""

    root: Position
    tree: Tree

    def __len__(self) -> int:
        return len(self.tree.nodes)

    @property
    def is_guided(self) -> bool:
        return not self.tree.header.classic

    @cached_property
    def _parents(self) -> list[int]:
        return self.tree.nodes["parent"].tolist()

    @cached_property
    def _visits(self) -> list[int]:
        return self.tree.nodes["visits"].tolist()

    def parent(self, node: int) -> int:
        return self._parents[node]

    def children(self, node: int) -> list[int]:
        """In the order in which they were tried."""
        return sorted(children(self.tree, node))

    def move(self, node: int) -> int:
        return int(self.tree.nodes["move"][node])

    def visits(self, node: int) -> int:
        return self._visits[node]

    def value(self, node: int) -> float | None:
        """From -1 to 1, for the player who moved into the node."""
        return float(self.tree.nodes[node].utility) if self.visits(node) else None

    def path_to(self, node: int) -> list[int]:
        path = [node]
        while path[-1] != ROOT:
            path.append(self.parent(path[-1]))
        return path[::-1]

    def position(self, node: int) -> Position:
        position = self.root
        for step in self.path_to(node)[1:]:
            position = position.play_unchecked(self.move(step))
        return position

    def priors(self, node: int) -> np.ndarray:
        """[moves]. Without a network they only say in which order moves are tried."""
        return self.tree.priors[node] * self.tree.nodes["expanded"][node]

    def options(self, node: int) -> list[Option]:
        """The node's moves, starting with the one that the next simulation through it takes."""
        if not self.visits(node):
            return []
        header, parent, priors = self.tree.header, self.tree.nodes[node], self.priors(node)
        scale = exploration_scale(header, parent)
        tried = {self.move(child): child for child in children(self.tree, node)}

        def option(move: int) -> Option:
            child = tried.get(move, NONE)
            visits = 0 if child == NONE else self.visits(child)
            if not (visits or self.is_guided):
                return Option(move, child, 0, 0.0, float(priors[move]), math.inf)
            value = float(self.tree.nodes[child].utility) if visits else first_play_utility(parent)
            bonus = exploration_bonus(header, scale, priors[move], visits)
            return Option(move, child, visits, value, float(priors[move]), bonus)

        by_prior = np.argsort(-priors, kind="stable")[: np.count_nonzero(priors)].tolist()
        untried = [move for move in by_prior if move not in tried]
        return sorted(map(option, [*untried, *tried]), key=lambda it: -it.score)


@dataclass(frozen=True, eq=False)
class Simulation:
    before: FrozenTree
    expanded: FrozenTree  # with the new leaf, which has no value yet
    after: FrozenTree
    path: list[int]  # from the root to the leaf
    rollout: list[Position]  # from the leaf to the end of the game; empty with a network

    @property
    def leaf(self) -> int:
        return self.path[-1]

    def result_at(self, node: int) -> float:
        """What was added to a node on the path, for the player who moved into it."""
        result = float(self.after.tree.nodes["first_utility"][self.leaf])
        return -result if (len(self.path) - 1 - self.path.index(node)) % 2 else result


class Trace:
    """Takes over a new search, and visits the root."""

    def __init__(self, search: Search, position: Position) -> None:
        self._search, self._position = search, position
        self.grow(1)

    def grow(self, visits: int, stop: Stop = never) -> None:
        """Search until the root has this many visits."""
        self._search.run(self._position, Budget(visits), stop)
        tree = self._search.tree
        # Priors never change once they are written, so they need no copy.
        self.now = FrozenTree(
            self._position, tree._replace(nodes=tree.nodes[: tree.header.length].copy())
        )

    def simulate(self) -> Simulation:
        before = self.now
        self.grow(before.visits(ROOT) + 1)
        after, expanded = self.now, _without_backup(before, self.now)
        # Children are numbered after their parents, so the nodes that gained a visit are in order.
        path = np.flatnonzero(after.tree.nodes["visits"] > expanded.tree.nodes["visits"]).tolist()
        rollout = [] if after.is_guided else self._replay_rollout(after.position(path[-1]))
        return Simulation(before, expanded, after, path, rollout)

    def _replay_rollout(self, leaf: Position) -> list[Position]:
        """The search keeps only the result, but the same random numbers play the same moves."""
        seed_compiled(self._search.last_seed)
        random_below(1)  # expansion drew one, to shuffle the moves
        line = [leaf]
        while not line[-1].is_over:
            line.append(line[-1].play_unchecked(random_move(line[-1].state)))
        return line


def _without_backup(before: FrozenTree, after: FrozenTree) -> FrozenTree:
    nodes = after.tree.nodes.copy()
    for total in ("visits", "utility"):
        nodes[total] = np.pad(before.tree.nodes[total], (0, len(after) - len(before)))
    return FrozenTree(after.root, after.tree._replace(nodes=nodes))
