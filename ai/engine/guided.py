"""The search that plays: PUCT, guided by the network, on one thread or several."""

import threading
import time
from collections.abc import Callable, Collection

import numpy as np

from ai.engine.analysis import Analysis
from ai.engine.batch import BLOCKED, QUEUED, Batch, Cache, finish, new_batch, new_cache, simulate
from ai.engine.evaluator import Evaluator
from ai.engine.search import Budget, Search, Stop, never
from ai.engine.tree import EXPLORATION, LEAD_WEIGHT, NONE, ROOT, Tree, abandon, expand
from game.compiled import Record, compiled, seed_compiled
from game.position import Position

LARGEST_BATCH = 16
CACHED_EVALUATIONS = 1 << 16
MOST_SIMULATIONS_AT_ONCE = 128  # most need no network near the end, and time must still be checked


@compiled
def _gather(
    tree: Tree, root: Record, batch: Batch, cache: Cache, slots: int, simulations: int
) -> int:
    """Start simulations until this many slots are filled, and return how many are."""
    queued = 0
    for _ in range(simulations):
        outcome = simulate(tree, root, NONE, batch, queued, cache)
        if outcome == BLOCKED:
            abandon(tree, batch.requests[queued].leaf)
        queued += outcome == QUEUED
        if outcome == BLOCKED or queued == slots:
            break
    return queued


@compiled
def _finish_all(
    tree: Tree, batch: Batch, cache: Cache, per_cell: np.ndarray, per_board: np.ndarray
) -> None:
    for slot in range(len(per_board)):
        finish(tree, batch, slot, cache, per_cell, per_board)


class GuidedSearch(Search):
    def __init__(
        self,
        evaluator: Evaluator,
        threads: int = 1,
        exploration: float = EXPLORATION,
        lead_weight: float = LEAD_WEIGHT,
        seed: int | None = None,
        cached: int = CACHED_EVALUATIONS,
    ) -> None:
        super().__init__(exploration, lead_weight, classic=False, seed=seed)
        self.evaluator, self._threads, self._cached = evaluator, threads, cached
        self._tree_lock = threading.Lock()

    def run_among(
        self, moves: Collection[int], position: Position, budget: Budget, stop: Stop = never
    ) -> Analysis:
        """Search only these of the position's sensible moves."""
        self.forget()
        self.run(position, Budget(visits=1))
        priors = self.tree.priors[ROOT]
        priors *= np.isin(np.arange(len(priors)), list(moves))
        priors /= priors.sum()
        expand(self.tree, ROOT)
        analysis = self.run(position, budget, stop)
        self.forget()
        return analysis

    def forget_evaluations(self) -> None:
        """The network sees each position turned at random, so this gives it a fresh view."""
        if self.position is not None:
            self._cache.entries["key"] = 0
        self.forget()

    def _prepare(self, position: Position) -> None:
        super()._prepare(position)
        board = position.rules, position.setup.size
        self._cache = new_cache(*board, self._cached)
        self._batches = [new_batch(*board, LARGEST_BATCH) for _ in range(self._threads)]

    def _simulate(self, position: Position, visits_left: Callable[[], float]) -> None:
        ended = threading.Event()

        def help_out(batch: Batch, seed: int) -> None:
            seed_compiled(seed)
            self._work(position, batch, lambda: 0 if ended.is_set() else visits_left())

        helpers = [
            threading.Thread(target=help_out, args=(batch, int(self._random.integers(1 << 32))))
            for batch in self._batches[1:]
            if self.visits > 0
        ]
        try:
            for helper in helpers:
                helper.start()
            self._work(position, self._batches[0], visits_left)
        finally:  # Ctrl+C reaches this thread alone
            ended.set()
        for helper in helpers:
            helper.join()

    def _work(self, position: Position, batch: Batch, visits_left: Callable[[], float]) -> None:
        tree, cache = self.tree, self._cache
        while True:
            with self._tree_lock:
                simulations = int(min(visits_left(), MOST_SIMULATIONS_AT_ONCE))
                if simulations <= 0:
                    return
                # A batch's leaves know nothing of each other, which a small tree cannot afford.
                slots = min(1 + int(self.visits**0.5) // 4, LARGEST_BATCH)
                queued = _gather(tree, position.state, batch, cache, slots, simulations)
            if queued:
                outputs = self.evaluator(batch.planes[:queued], position.shape)
                with self._tree_lock:
                    _finish_all(tree, batch, cache, *outputs)
            elif self._threads > 1:
                time.sleep(0)  # another thread's batch may be what is in the way
