"""An actor turns weights into finished games. It does not know where it runs."""

import time
from dataclasses import dataclass

import numpy as np

from ai.engine.batch import UPRIGHT, new_batch, new_cache, write_turned_planes
from ai.engine.evaluator import Evaluator
from ai.engine.gumbel import halving_schedule
from ai.engine.tree import large_margin, new_forest, plant, tree_at
from game.compiled import seed_compiled
from game.position import Position
from game.registry import rules_of
from game.rules import Rules, Setup, margin, write_owners
from training.selfplay.hatch import Hatch
from training.selfplay.openings import Openings
from training.selfplay.recipe import MOST_SIMULATIONS, ON_CPU, ON_GPU, considered_moves, size_shares
from training.selfplay.samples import game_samples, pack_policy, sample_type
from training.selfplay.tables import answer, gather, new_tables

CACHED_EVALUATIONS = 1 << 15
EXPLORATION = 0.5  # below the root, a few simulations do best to follow the policy
HURRIED_GAMES = 0.8
HURRIED_SAMPLES = 0.15  # the share of unsearched positions that still teach value and ownership
TD_LAMBDA = 0.92
RESULT_WEIGHT = 0.15


@dataclass(frozen=True)
class Order:
    graph: bytes
    simulations: int
    seconds: float


@dataclass(frozen=True)
class Harvest:
    samples: np.ndarray
    games: int
    evaluations: int
    cpu_seconds: float
    latest_game: tuple[Setup, list[int]] | None  # on the largest board, for people to watch


def value_targets(values: np.ndarray, result: float) -> np.ndarray:
    """TD(λ) over the searches' values, mixed with the result. All are for one player."""
    returns, ahead = np.empty_like(values), result
    for ply in reversed(range(len(values))):
        returns[ply] = ahead = (1 - TD_LAMBDA) * values[ply] + TD_LAMBDA * ahead
    return (1 - RESULT_WEIGHT) * returns + RESULT_WEIGHT * result


class Room:
    """The games on boards of one size, since a batch has one shape."""

    def __init__(self, rules: Rules, size: int, games: int, random: np.random.Generator) -> None:
        self.rules, self.size, self.games, self.random = rules, size, games, random
        self.tables = new_tables(rules, size, games, halving_schedule(2, 2))
        self.tables.tables["ended"] = True
        self.forest = new_forest(
            rules, size, games, 2 * MOST_SIMULATIONS, EXPLORATION, temperature=1.0
        )
        self.batch = new_batch(rules, size, games)
        self.cache = new_cache(rules, size, max(CACHED_EVALUATIONS, 384 * games))
        self.openings = Openings(rules, size, random)
        self.starts: dict[int, Position] = {}
        self.latest_game: tuple[Setup, list[int]] | None = None
        self.evaluations = 0

    def set_simulations(self, simulations: int) -> None:
        if simulations != self.tables.schedule.shape[1]:
            schedule = halving_schedule(simulations, considered_moves(simulations))
            self.tables = self.tables._replace(schedule=schedule)
            for game in range(self.games):
                self._restart_search(game)

    def step(self, evaluator: Evaluator, hatch: Hatch | None) -> list[np.ndarray]:
        """Evaluate one batch, and return the samples of each game that ended."""
        arrays = (self.tables, self.forest, self.batch, self.cache)
        ended = gather(*arrays)
        if ended < self.games:
            evaluate = hatch or evaluator
            answer(*arrays, *evaluate(self.batch.planes, self.rules.shape(self.size)))
            self.evaluations += self.games - ended
        finished = []
        for game in np.flatnonzero(self.tables.tables["ended"]).tolist() if ended else ():
            if game in self.starts:
                finished.append(self._samples(game))
            self._start(game, self.openings.draw(lambda it: self._lead(it, evaluator)))
        return finished

    def _lead(self, position: Position, evaluator: Evaluator) -> float:
        write_turned_planes(self.batch, 0, position.state, UPRIGHT)
        _, per_board = evaluator(self.batch.planes[:1], position.shape)
        return position.to_play * float(per_board[0, 2]) * large_margin(self.rules, self.size)

    def _restart_search(self, game: int) -> None:
        self.tables.tables["considered"][game] = 0
        plant(tree_at(self.forest, game))

    def _start(self, game: int, position: Position) -> None:
        self.starts[game] = position
        self.tables.states[game] = position.state
        self.tables.tables[game] = (0, 0, self.random.random() < HURRIED_GAMES, False)
        self.tables.turns[game] = 0
        self.tables.turns["move"][game, : position.move_number] = position.moves()
        self._restart_search(game)

    def _samples(self, game: int) -> np.ndarray:
        start, end = self.starts[game], self.tables.states[game]
        turns, cells = self.tables.turns[game, : end.move_number], start.pass_move
        self.openings.offer(start.setup, turns)
        self.latest_game = start.setup, turns["move"].tolist()

        own = turns[start.move_number :]
        sides = start.to_play * (-1) ** np.arange(len(own))
        kept = (own["searched"] > 0) | (self.random.random(len(own)) < HURRIED_SAMPLES)
        plies = start.move_number + np.flatnonzero(kept)
        samples = game_samples(self.rules, start.setup, turns["move"], plies)
        for name, result in (("win", np.sign(margin(end))), ("lead", margin(end))):
            samples[name] = (sides * value_targets(sides * own[name], result))[kept]
        policies = self.tables.policies[game, plies] * turns["searched"][plies, None]
        samples["policy"][:, : cells + 1] = pack_policy(policies)
        owners = np.empty(cells, np.int8)
        write_owners(end, owners)
        samples["owners"][:, :cells] = sides[kept, None] * owners
        samples["counted"] = True
        return samples


class Actor:
    """Unfinished games wait between orders, and go on with the newer weights.

    With a hatch, its batches are evaluated elsewhere, and are larger.
    """

    def __init__(
        self, game: str, sizes: tuple[int, ...], seed: int, hatch: Hatch | None = None
    ) -> None:
        self._rules, self._random = rules_of(game), np.random.default_rng(seed)
        self._graph, self._hatch = b"", hatch
        self._shares = size_shares(sizes)
        games = (ON_GPU if hatch else ON_CPU).games_at_once(sizes)
        self._rooms = [Room(self._rules, size, games[size], self._random) for size in games]

    def play(self, order: Order) -> Harvest:
        deadline, cpu_before = time.monotonic() + order.seconds, time.process_time()
        seed_compiled(int(self._random.integers(1 << 32)))
        if order.graph != self._graph:
            self._graph, self._evaluator = order.graph, Evaluator(order.graph)
            for room in self._rooms:
                room.cache.entries["key"] = 0
        for room in self._rooms:
            room.set_simulations(order.simulations)
        games: list[np.ndarray] = []
        evaluations_before = self._evaluations()
        while time.monotonic() < deadline:
            room = min(self._rooms, key=lambda it: it.evaluations / self._shares[it.size])
            for _ in range(16):
                games += room.step(self._evaluator, self._hatch)
        return Harvest(
            samples=np.concatenate([np.zeros(0, sample_type(self._rules)), *games]),
            games=len(games),
            evaluations=self._evaluations() - evaluations_before,
            cpu_seconds=time.process_time() - cpu_before,
            latest_game=self._rooms[-1].latest_game,
        )

    def _evaluations(self) -> int:
        return sum(room.evaluations for room in self._rooms)
