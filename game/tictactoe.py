"""Tic-tac-toe. X is the first player."""

import sys

import numpy as np

from game.compiled import Record, compiled, random_below, record
from game.rules import EMPTY, FIRST, LEGAL, PLANE_ONE, Rules, Setup

CELLS = 9
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
TAKEN, NO_PASSING = 1, 2
MINE, THEIRS, FREE, ON_BOARD = range(4)

# Sets of cells are bits. For each set: whether it wins, and its cells in order.
_SETS = [[cell for cell in range(CELLS) if bits >> cell & 1] for bits in range(1 << CELLS)]
HOLDS_A_LINE = np.array([any(set(line) <= set(it) for line in LINES) for it in _SETS], np.int8)
CELLS_OF = np.array([it + [0] * (CELLS - len(it)) for it in _SETS], np.int8)

State = record(
    moving=np.int16,
    waiting=np.int16,
    to_play=np.int8,
    move_number=np.int8,
    winner=np.int8,
    marks=(np.int8, CELLS),
)


@compiled
def reset(state: Record, size: int, komi: float, handicap: int) -> None:
    state.to_play, state.move_number, state.winner = FIRST, 0, EMPTY
    state.moving = state.waiting = 0
    for cell in range(CELLS):
        state.marks[cell] = EMPTY


@compiled
def objection(state: Record, move: int) -> int:
    if move == CELLS:
        return NO_PASSING
    return LEGAL if state.marks[move] == EMPTY else TAKEN


@compiled
def play(state: Record, move: int) -> None:
    state.marks[move] = state.to_play
    state.waiting, state.moving = state.moving | 1 << move, state.waiting
    state.winner = state.to_play * HOLDS_A_LINE[state.waiting]
    state.to_play = -state.to_play
    state.move_number += 1


@compiled
def is_over(state: Record) -> bool:
    return state.winner != EMPTY or state.move_number == CELLS


@compiled
def margin(state: Record) -> float:
    """A quicker win is a larger one, so that the engine does not toy with its opponent."""
    return float(state.winner * (CELLS + 1 - state.move_number))


@compiled
def random_move(state: Record) -> int:
    free = (1 << CELLS) - 1 - state.moving - state.waiting
    return CELLS_OF[free, random_below(CELLS - state.move_number)]


@compiled
def write_stones(state: Record, stones: np.ndarray) -> None:
    for cell in range(CELLS):
        stones[cell] = state.marks[cell]


write_owners = write_stones


@compiled
def write_sensible(state: Record, sensible: np.ndarray) -> None:
    for move in range(CELLS + 1):
        sensible[move] = objection(state, move) == LEGAL


@compiled
def write_planes(state: Record, planes: np.ndarray) -> None:
    for cell in range(CELLS):
        mark = state.marks[cell]
        plane = FREE if mark == EMPTY else MINE if mark == state.to_play else THEIRS
        planes[cell, plane] = planes[cell, ON_BOARD] = PLANE_ONE


@compiled
def position_key(state: Record) -> np.uint64:
    key = 1
    for cell in range(CELLS):
        key = 3 * key + state.marks[cell] + 1
    return np.uint64(key)


def winning_line(marks: np.ndarray) -> tuple[int, int, int] | None:
    return next((line for line in LINES if abs(marks.ravel()[list(line)].sum()) == 3), None)


RULES = Rules(
    name="tictactoe",
    sides=("X", "O"),
    state=State,
    kernels=sys.modules[__name__],
    objections=("that square is taken", "there is no passing in tic-tac-toe"),
    planes=4,
    sizes=range(3, 4),
    default=Setup(3),
    large_margin=4.0,
)
