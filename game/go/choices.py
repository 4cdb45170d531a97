"""Which legal moves the engine considers."""

import numpy as np

from game.bits import Bits, lowest
from game.compiled import Record, compiled, random_below, record, scratch
from game.go.bitboard import (
    View,
    around,
    lowest_cell,
    points_holding,
    self_ataris,
    suicides,
    swapped,
    view_of,
)
from game.go.board import MAX_POINTS, cell_of, is_true_eye, point_count, point_of
from game.go.life import safe_points
from game.go.moves import objection, pass_move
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
def illegal_points(state: Record, view: View) -> Bits:
    """Among the empty ones."""
    illegal = suicides(view)
    untested = view.empty & points_holding(1, state.used, state.board)  # these alone can repeat
    while untested:
        if objection(state, lowest_cell(state.board.size, untested)) != LEGAL:
            illegal |= lowest(untested)
        untested ^= lowest(untested)
    return illegal


@compiled
def write_sensible(state: Record, sensible: np.ndarray) -> None:
    """Leave out one's own eyes, settled territory and early passes."""
    board = state.board
    view = view_of(board, state.to_play)
    settled = safe_points(view) | safe_points(swapped(view))
    moves = view.empty & ~settled & ~illegal_points(state, view)
    enclosed = moves & ~around(view.empty | view.other)
    while enclosed:
        if is_true_eye(board, point_of(board, lowest_cell(board.size, enclosed)), state.to_play):
            moves ^= lowest(enclosed)
        enclosed ^= lowest(enclosed)
    sensible[:] = False
    # In seki only self-ataris are left, and the pass must be there for it to be learned.
    sensible[pass_move(state)] = is_late(state) or not moves & ~self_ataris(view)
    while moves:
        sensible[lowest_cell(board.size, moves)] = True
        moves ^= lowest(moves)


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
