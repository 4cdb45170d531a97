"""The area count that needs no judgement: only stones in pass-alive territory are dead."""

import numpy as np

from game.compiled import Record, compiled, overwrite, scratch
from game.go.board import Board, point_count, point_of
from game.go.moves import pass_move
from game.go.territory import fill_territory, find_safe
from game.rules import EMPTY


@compiled
def _find_owners(state: Record, owners: Record) -> None:
    safe = scratch(Board)
    find_safe(state.board, safe)
    overwrite(owners, state.board)
    for point in range(point_count(owners)):
        if safe.points[point] != EMPTY:
            owners.points[point] = safe.points[point]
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
