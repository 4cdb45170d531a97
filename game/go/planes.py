"""What the network is told about a Go position."""

import numpy as np

from game.bits import Bits, bits_of, count, lowest
from game.compiled import Record, compiled
from game.go.bitboard import (
    View,
    first_group,
    liberties,
    lowest_cell,
    self_ataris,
    swapped,
    view_of,
)
from game.go.choices import illegal_points, is_late
from game.go.ladders import is_caught, starts_ladder
from game.go.life import safe_points
from game.go.moves import pass_move
from game.rules import PLANE_ONE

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
def _mark(planes: np.ndarray, size: int, plane: int, points: Bits) -> None:
    while points:
        planes[np.uint32(lowest_cell(size, points)), np.uint32(plane)] = PLANE_ONE
        points ^= lowest(points)


@compiled
def _mark_chains(planes: np.ndarray, size: int, view: View, side: int) -> None:
    """The view's own chains, which are MINE or THEIRS."""
    _mark(planes, size, side, view.own)
    unmarked = view.own
    while unmarked:
        chain = first_group(unmarked)
        unmarked ^= chain
        free, fatal = liberties(view, chain), bits_of(0)
        if count(free) > 3:
            continue
        _mark(planes, size, side + count(free), chain)
        if count(free) == 2:
            for atari in (lowest(free), free ^ lowest(free)):
                if starts_ladder(view, chain, atari):
                    fatal |= atari
        if fatal or (count(free) == 1 and is_caught(view, chain)):
            _mark(planes, size, IN_LADDER, chain)
        if side == THEIRS:
            _mark(planes, size, STARTS_LADDER, fatal)
            if count(free) == 1:
                _mark(planes, size, CAPTURES, free)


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
    size, mine = state.board.size, view_of(state.board, state.to_play)
    _mark_chains(planes, size, mine, MINE)
    _mark_chains(planes, size, swapped(mine), THEIRS)
    _mark(planes, size, ILLEGAL, illegal_points(state, mine))
    _mark(planes, size, MY_SELF_ATARI, self_ataris(mine))
    _mark(planes, size, THEIR_SELF_ATARI, self_ataris(swapped(mine)))
    _mark(planes, size, SAFELY_MINE, safe_points(mine))
    _mark(planes, size, SAFELY_THEIRS, safe_points(swapped(mine)))
    for plane, move in ((LAST_MOVE, state.last_move), (MOVE_BEFORE, state.move_before)):
        if 0 <= move < pass_move(state):
            planes[move, plane] = PLANE_ONE
    _mark_whole_board(state, planes)


@compiled
def position_key(state: Record) -> np.uint64:
    """The recent moves are left out, so that transpositions share an evaluation."""
    possible_ko = state.last_move + 1 if state.last_captured == 1 else 0
    details = round(2 * state.komi) * 32 + state.board.size
    details = (details * 512 + possible_ko) * 4 + state.to_play + 1
    details = (details * 2 + (state.passes > 0)) * 2 + is_late(state)
    return state.board.key ^ (np.uint64(details) * np.uint64(0x9E3779B97F4A7C15))
