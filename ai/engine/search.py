"""Searching one position for a budget: what the network's search and plain UCT have in common."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ai.engine.analysis import Analysis, children, read_analysis
from ai.engine.limits import MOST_VISITS
from ai.engine.tree import NONE, ROOT, Tree, make_root, new_tree, plant
from game.compiled import seed_compiled
from game.position import Position
from game.refusal import Refusal
from game.rules import position_key

CAPACITY = MOST_VISITS + 10_000  # nodes: 100 MB on 9×9, taken only as they are used
SPARE_NODES = 1024
FRESH_VISITS = 32  # a kept subtree has values, but needs new visits for its ownership
MOVES_AHEAD = 4  # how far down the tree a new position is looked for

Stop = Callable[[], bool]


def never() -> bool:
    return False


class Budget(NamedTuple):
    """Whichever runs out first. Visits kept from earlier searches count."""

    visits: float = math.inf
    seconds: float = math.inf


class Search(ABC):
    """Keeps its tree between calls, so running again goes deeper. For one caller at a time."""

    def __init__(
        self, exploration: float, lead_weight: float, classic: bool, seed: int | None
    ) -> None:
        self.exploration = exploration
        self._lead_weight, self._classic = lead_weight, classic
        self._random = np.random.default_rng(seed)
        self.last_seed = 0  # of the latest run's random numbers, so that a trace can replay them
        self.position: Position | None = None
        self.tree: Tree

    @property
    def visits(self) -> int:
        return int(self.tree.nodes["visits"][ROOT])

    @property
    def is_full(self) -> bool:
        """Whether the tree has reached its bound on memory, and so cannot go deeper."""
        return bool(self.tree.header.length + SPARE_NODES > CAPACITY)

    def run(self, position: Position, budget: Budget, stop: Stop = never) -> Analysis:
        """However soon it is stopped, it has visited the root."""
        deadline = time.perf_counter() + budget.seconds
        self._move_to(position)
        self.tree.header.exploration = self.exploration
        self.last_seed = int(self._random.integers(1 << 32))
        seed_compiled(self.last_seed)
        if self.visits == 0:
            self._simulate(position, lambda: 1 - self.visits)

        wanted = max(budget.visits, self._kept_visits + min(budget.visits - 1, FRESH_VISITS))

        def visits_left() -> float:
            done = time.perf_counter() >= deadline or self.is_full or stop()
            return 0 if done else wanted - self.visits - self.tree.nodes["pending"][ROOT]

        if not position.is_over:
            self._simulate(position, visits_left)
        return read_analysis(self.tree, position)

    def forget(self) -> None:
        """Make the next run start from a bare root."""
        if self.position is not None:
            self._plant()

    def _plant(self) -> None:
        plant(self.tree)
        self._kept_visits = 0

    @abstractmethod
    def _simulate(self, position: Position, visits_left: Callable[[], float]) -> None: ...

    def _prepare(self, position: Position) -> None:
        """Make room for positions of this game and size."""
        sizes = position.rules.sizes
        if position.setup.size not in sizes:
            message = "the engine plays on boards from {low}×{low} to {high}×{high}"
            raise Refusal(message, low=sizes[0], high=sizes[-1])
        tuning = self.exploration, self._lead_weight, self._classic
        self.tree = new_tree(position.rules, position.setup.size, CAPACITY, *tuning)

    def _move_to(self, position: Position) -> None:
        old = self.position
        if old is None or (old.rules, old.shape) != (position.rules, position.shape):
            self._prepare(position)
            old = None
        node = NONE if old is None else self._find(old, position)
        if node == NONE:
            self._plant()
        elif node != ROOT:
            make_root(self.tree, node)
            self._kept_visits = self.visits
        self.position = position

    def _find(self, root: Position, position: Position) -> int:
        """The node for a position that follows from the root, if the tree has one."""
        ahead = position.move_number - root.move_number
        moves = position.moves()
        if not 0 <= ahead <= min(MOVES_AHEAD, len(moves)):
            return NONE
        node = ROOT
        for move in moves[len(moves) - ahead :]:
            matches = (
                it for it in children(self.tree, node) if self.tree.nodes["move"][it] == move
            )
            if (node := next(matches, NONE)) == NONE:
                return NONE
            root = root.play_unchecked(move)
        # Other moves to the same stones could leave other repetitions forbidden.
        same = root.moves() == moves and position_key(root.state) == position_key(position.state)
        return node if same and root.is_over == position.is_over else NONE
