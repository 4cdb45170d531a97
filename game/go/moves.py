"""The rules of play: captures, no suicide, positional superko, passes and handicap stones."""

import numpy as np

from game.compiled import Record, compiled, record, scratch
from game.go.board import MAX_POINTS, Board, clear, count_around, place, point_of, put, try_move
from game.rules import EMPTY, FIRST, LEGAL, SECOND

OCCUPIED, SUICIDE, KO, SUPERKO = 1, 2, 3, 4
OBJECTIONS = (
    "that point is occupied",
    "that stone would have no liberties",
    "a ko cannot be retaken at once",
    "that would repeat an earlier position",
)
NO_MOVE = -1
REMEMBERED_POSITIONS = 512  # how far back superko looks

State = record(
    board=Board,
    to_play=np.int64,
    move_number=np.int64,
    passes=np.int64,  # in a row
    komi=np.float64,  # with White's point for each handicap stone
    last_move=np.int64,
    move_before=np.int64,
    last_captured=np.int64,
    black_captures=np.int64,
    white_captures=np.int64,
    used_count=np.int64,
    used=(np.uint8, MAX_POINTS),  # whether a stone ever stood here
    history_length=np.int64,
    history=(np.uint64, REMEMBERED_POSITIONS),
)


def most_handicap(size: int) -> int:
    return 0 if size < 5 else 9 if size >= 9 and size % 2 else 4


@compiled
def handicap_cell(size: int, handicap: int, stone: int) -> int:
    """Where each stone of a fixed handicap goes, in the order that GTP prescribes."""
    near = 3 if size >= 12 else 2 if size >= 7 else 1
    far, middle = size - 1 - near, size // 2
    if handicap >= 5 and handicap % 2 and stone == handicap - 1:
        return middle * size + middle
    row = (far, near, near, far, middle, middle, far, near)[stone]
    column = (near, far, near, far, near, far, middle, middle)[stone]
    return row * size + column


@compiled
def _mark_used(state: Record, point: int) -> None:
    state.used_count += not state.used[point]
    state.used[point] = True


@compiled
def remember(state: Record) -> None:
    state.history[state.history_length % REMEMBERED_POSITIONS] = state.board.key
    state.history_length += 1


@compiled
def set_up_stone(state: Record, cell: int, colour: int) -> None:
    point = point_of(state.board, cell)
    put(state.board, point, colour)
    if colour != EMPTY:
        _mark_used(state, point)


@compiled
def reset(state: Record, size: int, komi: float, handicap: int) -> None:
    clear(state.board, size)
    state.to_play, state.komi = FIRST, komi
    state.move_number = state.passes = state.history_length = state.used_count = 0
    state.black_captures = state.white_captures = state.last_captured = 0
    state.last_move = state.move_before = NO_MOVE
    for point in range(MAX_POINTS):
        state.used[point] = False
    if handicap >= 2:
        state.to_play, state.komi = SECOND, komi + handicap
        for stone in range(handicap):
            set_up_stone(state, handicap_cell(size, handicap, stone), FIRST)
    remember(state)


@compiled
def pass_move(state: Record) -> int:
    return state.board.size * state.board.size


@compiled
def objection(state: Record, move: int) -> int:
    if move == pass_move(state):
        return LEGAL
    board = state.board
    point = point_of(board, move)
    if board.points[point] != EMPTY:
        return OCCUPIED
    # A stone on a point that never held one cannot repeat a position.
    if not state.used[point] and count_around(board, point, EMPTY) > 0:
        return LEGAL
    after = scratch(Board)
    if try_move(board, point, state.to_play, after, 1) == 0:
        return SUICIDE
    repeats = False
    for index in range(min(state.history_length, REMEMBERED_POSITIONS)):
        repeats |= state.history[index] == after.key
    if not repeats:
        return LEGAL
    before_last = state.history[(state.history_length - 2) % REMEMBERED_POSITIONS]
    return KO if after.key == before_last and state.passes == 0 else SUPERKO


@compiled
def play(state: Record, move: int) -> None:
    if move == pass_move(state):
        state.passes += 1
        state.last_captured = 0
    else:
        point = point_of(state.board, move)
        state.passes = 0
        state.last_captured = place(state.board, point, state.to_play)
        _mark_used(state, point)
        remember(state)
    if state.to_play == FIRST:
        state.black_captures += state.last_captured
    else:
        state.white_captures += state.last_captured
    state.move_before, state.last_move = state.last_move, move
    state.to_play = -state.to_play
    state.move_number += 1


@compiled
def is_over(state: Record) -> bool:
    return state.passes >= 2


@compiled
def write_stones(state: Record, stones: np.ndarray) -> None:
    for cell in range(pass_move(state)):
        stones[cell] = state.board.points[point_of(state.board, cell)]
