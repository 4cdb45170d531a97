"""A series of games between two players, A and B."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from ai.engine.player import Player
from game.position import Position
from game.rules import FIRST, SECOND
from training.arena.gtp_player import GtpPlayer
from training.arena.referee import Game, Stopwatch, play_game
from training.arena.score import Score


def two_stone_opening(start: Position, random: np.random.Generator) -> Position:
    """A random stone for each side, away from the edge where the rules allow."""
    edge = min(2, min(start.shape) // 2 - 1)
    rows, columns = start.shape
    inner = np.arange(rows * columns).reshape(rows, columns)[
        edge : rows - edge, edge : columns - edge
    ]
    for _ in range(2):
        legal = start.legal_moves()
        start = start.play(random.choice(np.intersect1d(inner, legal).tolist() or legal))
    return start


class Match:
    """Colours alternate unless A is given a side. With `openings`, each is played both ways."""

    def __init__(
        self,
        start: Position,
        a: Player,
        b: Player,
        *,
        a_side: int | None = None,
        openings: bool = False,
        seed: int | None = None,
    ) -> None:
        self._start, self._players, self._openings = start, (a, b), openings
        self._a_sides = (a_side,) if a_side else (FIRST, SECOND)
        self._random = np.random.default_rng(seed)
        self.score = Score()  # A's
        self.watches = Stopwatch(), Stopwatch()
        for player in self._players:
            _warm_up(player, start)

    def games(
        self, follow: Callable[[Position], object] = lambda _: None
    ) -> Iterator[tuple[Game, int]]:
        """Each game as it ends, with A's side, for as long as they are asked for."""
        a, b = self._players
        while True:
            start = two_stone_opening(self._start, self._random) if self._openings else self._start
            for side in self._a_sides:
                game = play_game(start, {side: a, -side: b}, follow)
                self.score = self.score.plus(game.winner * side)
                for total, its_side in zip(self.watches, (side, -side), strict=True):
                    total.seconds += game.watches[its_side].seconds
                    total.moves += game.watches[its_side].moves
                yield game, side

    def play(self, games: int) -> Score:
        for _ in zip(range(games), self.games(), strict=False):
            pass
        return self.score


def _warm_up(player: Player, start: Position) -> None:
    """Compile what our own players need, off the clock. One that cannot play here refuses."""
    if not isinstance(player, GtpPlayer):
        checks = count()
        move = player.choose(start, stop=lambda: next(checks) > 4).move
        player.choose(start if move is None else start.play(move), stop=lambda: True)
