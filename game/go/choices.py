"""Which legal moves the engine considers."""

import numpy as np

from game.compiled import Record, compiled, random_below, record, scratch
from game.go.board import (
    MAX_POINTS,
    Board,
    cell_of,
    is_self_atari,
    is_true_eye,
    point_count,
    point_of,
)
from game.go.moves import objection, pass_move
from game.go.territory import find_safe
from game.rules import EMPTY, LEGAL

PASS_FROM = 0.55  # the share of the board that stones must have used before a pass makes sense

Points = record(points=(np.int16, MAX_POINTS))


@compiled
def is_late(state: Record) -> bool:
    return state.passes > 0 or state.used_count >= PASS_FROM * pass_move(state)


@compiled
def _is_playable(state: Record, point: int) -> bool:
    return (
        state.board.points[point] == EMPTY
        and not is_true_eye(state.board, point, state.to_play)
        and objection(state, cell_of(state.board, point)) == LEGAL
    )


@compiled
def write_sensible(state: Record, sensible: np.ndarray) -> None:
    """Leave out one's own eyes, settled territory and early passes."""
    safe = scratch(Board)
    find_safe(state.board, safe)
    has_sound_move = False
    for cell in range(pass_move(state)):
        point = point_of(state.board, cell)
        sensible[cell] = safe.points[point] == EMPTY and _is_playable(state, point)
        if sensible[cell] and not has_sound_move:
            has_sound_move = not is_self_atari(state.board, point, state.to_play)
    # In seki only self-ataris are left, and the pass must be there for it to be learned.
    sensible[pass_move(state)] = is_late(state) or not has_sound_move


@compiled
def random_move(state: Record) -> int:
    """Any legal move that fills no eye of one's own, all equally likely; else the pass."""
    cells = pass_move(state)
    if state.move_number > 4 * cells:
        return cells
    board, empty, count = state.board, scratch(Points).points, 0
    for point in range(point_count(board)):
        empty[count] = point
        count += board.points[point] == EMPTY
    while count:
        drawn = random_below(count)
        if _is_playable(state, empty[drawn]):
            return cell_of(board, empty[drawn])
        count -= 1
        empty[drawn] = empty[count]
    return cells
