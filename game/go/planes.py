"""What the network is told about a Go position."""

import numpy as np

from game.compiled import Record, compiled, scratch
from game.go.board import ALL, Board, Chain, cell_of, is_self_atari, point_of, trace_chain
from game.go.choices import is_late
from game.go.ladders import is_caught, starts_ladder
from game.go.moves import objection, pass_move
from game.go.territory import find_safe
from game.rules import EMPTY, LEGAL, PLANE_ONE

PLANES = 24
MINE, THEIRS = 0, 4  # each is followed by three planes for its chains of 1, 2 and 3 liberties
(
    ILLEGAL,
    LAST_MOVE,
    MOVE_BEFORE,
    CAPTURES,
    MY_SELF_ATARI,
    THEIR_SELF_ATARI,
    IN_LADDER,
    STARTS_LADDER,
    SAFELY_MINE,
    SAFELY_THEIRS,
    ON_BOARD,
    SMALLNESS,
    OPPONENT_PASSED,
    KOMI_FOR,
    KOMI_AGAINST,
    KOMI_PARITY,
) = range(8, PLANES)

FULL_SIZE = 9


@compiled
def _mark_chain(state: Record, start: int, planes: np.ndarray) -> None:
    board, chain = state.board, scratch(Chain)
    liberties = trace_chain(board, start, chain, ALL)
    side = MINE if board.points[start] == state.to_play else THEIRS
    in_ladder = liberties == 1 and is_caught(board, start)
    if liberties == 1 and side == THEIRS:
        planes[cell_of(board, chain.liberties[0]), CAPTURES] = PLANE_ONE
    for index in range(2 if liberties == 2 else 0):
        atari = chain.liberties[index]
        if starts_ladder(board, start, atari):
            in_ladder = True
            if side == THEIRS:
                planes[cell_of(board, atari), STARTS_LADDER] = PLANE_ONE
    for index in range(chain.length):
        cell = cell_of(board, chain.stones[index])
        planes[cell, side] = PLANE_ONE
        planes[cell, IN_LADDER] = PLANE_ONE * in_ladder
        if liberties <= 3:
            planes[cell, side + liberties] = PLANE_ONE


@compiled
def _mark_whole_board(state: Record, planes: np.ndarray) -> None:
    cells = pass_move(state)
    komi = -state.to_play * state.komi
    # As a share of the board, which is how the network sees territory: half points on 9×9.
    komi_byte = min(255, round(2 * abs(komi) * FULL_SIZE * FULL_SIZE / cells))
    # Area margins come in steps of two, so one half point of komi matters and the next does not.
    parity = (1, 2, 1, 0)[round(2 * (komi + cells)) % 4]
    for cell in range(cells):
        planes[cell, ON_BOARD] = PLANE_ONE
        planes[cell, SMALLNESS] = max(0, FULL_SIZE - state.board.size) * PLANE_ONE // 4
        planes[cell, OPPONENT_PASSED] = PLANE_ONE * (state.passes > 0)
        planes[cell, KOMI_FOR if komi > 0 else KOMI_AGAINST] = komi_byte
        planes[cell, KOMI_PARITY] = parity * PLANE_ONE // 2


@compiled
def write_planes(state: Record, planes: np.ndarray) -> None:
    board, me, safe = state.board, state.to_play, scratch(Board)
    find_safe(board, safe)
    for cell in range(pass_move(state)):
        point = point_of(board, cell)
        if board.points[point] == EMPTY:
            planes[cell, ILLEGAL] = PLANE_ONE * (objection(state, cell) != LEGAL)
            planes[cell, MY_SELF_ATARI] = PLANE_ONE * is_self_atari(board, point, me)
            planes[cell, THEIR_SELF_ATARI] = PLANE_ONE * is_self_atari(board, point, -me)
        elif not planes[cell, MINE] and not planes[cell, THEIRS]:
            _mark_chain(state, point, planes)
        planes[cell, SAFELY_MINE] = PLANE_ONE * (safe.points[point] == me)
        planes[cell, SAFELY_THEIRS] = PLANE_ONE * (safe.points[point] == -me)
        planes[cell, LAST_MOVE] = PLANE_ONE * (cell == state.last_move)
        planes[cell, MOVE_BEFORE] = PLANE_ONE * (cell == state.move_before)
    _mark_whole_board(state, planes)


@compiled
def position_key(state: Record) -> np.uint64:
    """The recent moves are left out, so that transpositions share an evaluation."""
    possible_ko = state.last_move + 1 if state.last_captured == 1 else 0
    details = round(2 * state.komi) * 32 + state.board.size
    details = (details * 512 + possible_ko) * 4 + state.to_play + 1
    details = (details * 2 + (state.passes > 0)) * 2 + is_late(state)
    return state.board.key ^ (np.uint64(details) * np.uint64(0x9E3779B97F4A7C15))
