"""Compiling all that a game needs before the first answer, since no clock runs yet."""

from collections.abc import Callable

from ai.engine.player import EnginePlayer
from ai.engine.search import Budget
from ai.engine.warm_up import warm_up
from game.go import scoring
from game.go.board import is_self_atari, point_of
from game.rules import FIRST
from ui.gtp.board import Board


def prepare(player: EnginePlayer, progress: Callable[[float], None] = lambda _: None) -> None:
    warm_up("go", progress)
    # The search does without these, but a game first needs them near its end.
    board = Board()
    board.fixed_handicap(2)
    position = board.position
    scoring.count(position, scoring.chains(position)[0].stones)
    is_self_atari(position.state.board, point_of(position.state.board, 0), FIRST)
    player.search.run_among(position.sensible_moves(), position, Budget(visits=1))
