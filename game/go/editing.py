"""Changes to a Go position other than moves, as records and GTP need them."""

from dataclasses import replace

from game.go import moves
from game.position import Position


def with_turn(position: Position, to_play: int) -> Position:
    if to_play == position.to_play:
        return position
    state = position.copy_state()
    state.to_play, state.passes = to_play, 0
    return replace(position, state=state)


def with_stones(position: Position, stones: dict[int, int]) -> Position:
    """Put FIRST, SECOND or EMPTY on the given cells. Nothing is captured; ko history restarts."""
    state = position.copy_state()
    for cell, colour in stones.items():
        moves.set_up_stone(state, int(cell), int(colour))
    state.history_length = state.passes = state.last_captured = 0
    state.last_move = state.move_before = moves.NO_MOVE
    moves.remember(state)
    return Position(position.rules, position.setup, state)


def with_komi(position: Position, komi: float, handicap: int = 0) -> Position:
    """Change what White is given: the komi, and a point for each stone of a handicap."""
    position.rules.check_setup(position.setup._replace(komi=komi, handicap=0))
    state = position.copy_state()
    state.komi = komi + (handicap if handicap >= 2 else 0)
    return replace(
        position, setup=position.setup._replace(komi=komi, handicap=handicap), state=state
    )


def resumed(position: Position) -> Position:
    """Forget the passes just played, so that it takes two more to end the game."""
    state = position.copy_state()
    state.passes = 0
    return replace(position, state=state)


def play_recorded(position: Position, move: int) -> Position:
    """Play a move that may repeat a position, since most servers have no superko rule."""
    if 0 <= move < position.pass_move and moves.objection(position.state, move) == moves.SUPERKO:
        return position.play_unchecked(move)
    return position.play(move)


def handicap_cells(size: int, handicap: int) -> list[int]:
    return [moves.handicap_cell(size, handicap, stone) for stone in range(handicap)]
