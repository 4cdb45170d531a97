"""One game between two players, under a referee that has no opinion of its own.

After two passes in Go, stones that both players call dead are removed. If they disagree in a way
that could change the winner, play resumes once, for each to capture what it claims. Whatever is
not agreed dead then counts as alive, except inside territory that is safe even if its owner only
passes.
"""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from ai.engine.player import EnginePlayer, Player
from game.go.editing import resumed, with_stones
from game.position import Position
from game.record import GameRecord, result_text
from game.rules import EMPTY, FIRST, SECOND
from training.arena.gtp_player import GtpPlayer

MOVES_PER_CELL = 8  # a game this long is counted as it stands


@dataclass
class Stopwatch:
    seconds: float = 0.0
    moves: int = 0

    @property
    def mean(self) -> float:
        return self.seconds / max(self.moves, 1)


@dataclass
class Game:
    position: Position
    watches: dict[int, Stopwatch] = field(
        default_factory=lambda: {FIRST: Stopwatch(), SECOND: Stopwatch()}
    )
    winner: int = EMPTY
    margin: float | None = None  # the first player's; None after a resignation

    @property
    def result(self) -> str:
        resigned = -self.winner if self.margin is None else None
        return result_text(self.position.rules, self.margin or 0, resigned)

    def record(self) -> GameRecord:
        record = GameRecord.leading_to(self.position)
        record.set_own_result(self.result)
        return record


def play_game(
    start: Position,
    players: Mapping[int, Player],
    follow: Callable[[Position], object] = lambda _: None,
) -> Game:
    """`players` maps each side to its player. Raises an EngineFault if one of them misbehaves.

    `follow` is shown each position before a player thinks about it.
    """
    game = Game(start)
    for may_resume in (True, False):
        if not _play_on(game, players, follow):
            game.winner = -game.position.to_play
            return game
        margin, is_disputed = _count(game.position, players)
        if not (is_disputed and may_resume):
            break
        game.position = resumed(game.position)
    game.margin, game.winner = margin, int(np.sign(margin))
    return game


def _play_on(
    game: Game, players: Mapping[int, Player], follow: Callable[[Position], object]
) -> bool:
    """False if the player to move resigns."""
    longest = MOVES_PER_CELL * game.position.pass_move
    while not game.position.is_over and game.position.move_number < longest:
        follow(game.position)
        side, started = game.position.to_play, time.perf_counter()
        move = players[side].choose(game.position).move
        game.watches[side].seconds += time.perf_counter() - started
        game.watches[side].moves += 1
        if move is None:
            return False
        game.position = game.position.play(move)
    return True


def _count(position: Position, players: Mapping[int, Player]) -> tuple[float, bool]:
    """The margin without the stones agreed dead, and whether a player sees another winner."""
    if not position.rules.ends_by_agreement:
        return position.margin, False

    def margin_without(dead: frozenset[int]) -> float:
        return with_stones(position, dict.fromkeys(dead, EMPTY)).margin

    claims = [_dead_stones(player, position) for player in players.values()]
    margin = margin_without(claims[0] & claims[1])
    return margin, any(np.sign(margin_without(dead)) != np.sign(margin) for dead in claims)


def _dead_stones(player: Player, position: Position) -> frozenset[int]:
    if isinstance(player, EnginePlayer):
        return player.judge.dead_stones(position)
    return (isinstance(player, GtpPlayer) and player.dead_stones(position)) or frozenset()
