"""Compiling, or loading from the cache, all that play needs, so that no move waits for it."""

from collections.abc import Callable

from ai.engine.model import load_model
from ai.engine.player import EnginePlayer
from ai.engine.search import Budget
from game.go.board import is_self_atari, point_of
from game.go.editing import handicap_cells
from game.go.scoring import chains, count
from game.position import Position
from game.registry import rules_of


def warm_up(game: str, progress: Callable[[float], None] = lambda _: None) -> None:
    """`progress` is told the share that is done."""
    position = Position.start(rules_of(game))
    position = position.play(position.legal_moves()[0])
    progress(0.1)
    position.sensible_moves()
    progress(0.25)
    _ = position.stones, position.is_over, position.margin
    progress(0.35)
    player = EnginePlayer(load_model(game), visits=8)
    analysis = player.search.run(position, player.budget)
    progress(0.85)
    player.choose(position.play(analysis.best_move))
    if position.rules.ends_by_agreement:
        _warm_up_ending(player, position)
    progress(1.0)


def _warm_up_ending(player: EnginePlayer, position: Position) -> None:
    """The search does without these, and a game first needs them near its end."""
    count(position, chains(position)[0].stones)
    is_self_atari(position.state.board, point_of(position.state.board, 1), position.to_play)
    player.search.run_among(position.sensible_moves(), position, Budget(visits=1))
    handicap_cells(position.setup.size, 2)
