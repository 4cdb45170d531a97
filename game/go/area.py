"""The area count that needs no judgement: only stones in pass-alive territory are dead."""

import numpy as np

from game.compiled import Record, compiled, overwrite, scratch
from game.go.bitboard import bit_at, view_of
from game.go.board import Board, point_of
from game.go.life import safe_points
from game.go.moves import pass_move
from game.go.territory import fill_territory
from game.rules import FIRST, SECOND


@compiled
def _find_owners(state: Record, owners: Record) -> None:
    overwrite(owners, state.board)
    for colour in (FIRST, SECOND):
        safe = safe_points(view_of(state.board, colour))
        for cell in range(pass_move(state)):
            if safe & bit_at(owners.size, cell):
                owners.points[point_of(owners, cell)] = colour
    fill_territory(owners)


@compiled
def write_owners(state: Record, owners: np.ndarray) -> None:
    board = scratch(Board)
    _find_owners(state, board)
    for cell in range(pass_move(state)):
        owners[cell] = board.points[point_of(board, cell)]


@compiled
def margin(state: Record) -> float:
    board = scratch(Board)
    _find_owners(state, board)
    total = 0
    for cell in range(pass_move(state)):
        total += board.points[point_of(board, cell)]
    return total - state.komi
