"""Stones, chains and captures.

The board is a flat array of points with a border, so that every cell has four neighbours.
"""

import numpy as np

from game.compiled import Record, compiled, overwrite, record, scratch
from game.rules import EMPTY

MAX_SIZE = 19
MAX_CELLS = MAX_SIZE * MAX_SIZE
MAX_POINTS = (MAX_SIZE + 2) * (MAX_SIZE + 1) + 1
EDGE = 2
ALL = MAX_CELLS  # as a number of liberties to look for

# Zobrist keys: [point, colour + 1].
STONE_KEYS = np.random.default_rng(0).integers(1 << 63, size=(MAX_POINTS, 3), dtype=np.uint64)

Board = record(key=np.uint64, size=np.int64, points=(np.int8, MAX_POINTS))
Chain = record(
    length=np.int64,
    liberty_count=np.int64,
    stones=(np.int16, MAX_CELLS),
    liberties=(np.int16, MAX_CELLS),
    seen=(np.uint8, MAX_POINTS),
)


@compiled
def point_of(board: Record, cell: int) -> int:
    return cell + np.uint32(cell) // np.uint32(board.size) + board.size + 2


@compiled
def cell_of(board: Record, point: int) -> int:
    return point - np.uint32(point - 1) // np.uint32(board.size + 1) - board.size - 1


@compiled
def point_count(board: Record) -> int:
    return (board.size + 2) * (board.size + 1) + 1


@compiled
def neighbours(board: Record, point: int) -> tuple[int, int, int, int]:
    return point - board.size - 1, point - 1, point + 1, point + board.size + 1


@compiled
def clear(board: Record, size: int) -> None:
    board.key, board.size = 0, size
    for point in range(MAX_POINTS):
        board.points[point] = EDGE
    for cell in range(size * size):
        board.points[point_of(board, cell)] = EMPTY


@compiled
def count_around(board: Record, point: int, kind: int) -> int:
    count = 0
    for neighbour in neighbours(board, point):
        count += board.points[neighbour] == kind
    return count


@compiled
def trace_chain(board: Record, start: int, chain: Record, enough: int) -> int:
    """Collect the chain at `start` and count its liberties, stopping once there are enough."""
    for point in range(MAX_POINTS):
        chain.seen[point] = False
    chain.seen[start] = True
    chain.stones[0], chain.length, chain.liberty_count = start, 1, 0
    visited = 0
    while visited < chain.length and chain.liberty_count < enough:
        for point in neighbours(board, chain.stones[visited]):
            if chain.seen[point]:
                continue
            chain.seen[point] = True
            if board.points[point] == EMPTY:
                chain.liberties[chain.liberty_count] = point
                chain.liberty_count += 1
            elif board.points[point] == board.points[start]:
                chain.stones[chain.length] = point
                chain.length += 1
        visited += 1
    return min(chain.liberty_count, enough)


@compiled
def put(board: Record, point: int, colour: int) -> None:
    """Set a point to a stone or EMPTY, and capture nothing."""
    board.key ^= STONE_KEYS[point, board.points[point] + 1] ^ STONE_KEYS[point, colour + 1]
    board.points[point] = colour


@compiled
def place(board: Record, point: int, colour: int) -> int:
    """Play a stone, and return how many it captured."""
    put(board, point, colour)
    chain = scratch(Chain)
    captured = 0
    for neighbour in neighbours(board, point):
        if (
            board.points[neighbour] == -colour
            and count_around(board, neighbour, EMPTY) == 0
            and trace_chain(board, neighbour, chain, 1) == 0
        ):
            for index in range(chain.length):
                put(board, chain.stones[index], EMPTY)
            captured += chain.length
    return captured


@compiled
def try_move(board: Record, point: int, colour: int, after: Record, enough: int) -> int:
    """Play on a copy, `after`, and count the new stone's liberties up to `enough`."""
    overwrite(after, board)
    place(after, point, colour)
    return trace_chain(after, point, scratch(Chain), enough)


@compiled
def is_self_atari(board: Record, point: int, colour: int) -> bool:
    """Whether a stone here would have one liberty at most."""
    if count_around(board, point, EMPTY) >= 2:
        return False
    return try_move(board, point, colour, scratch(Board), 2) < 2


@compiled
def is_true_eye(board: Record, point: int, colour: int) -> bool:
    """Whether the point is surrounded by stones that the opponent cannot cut apart."""
    up, _, _, down = around = neighbours(board, point)
    for neighbour in around:
        if board.points[neighbour] != colour and board.points[neighbour] != EDGE:
            return False
    cuts, on_edge = 0, False
    for diagonal in (up - 1, up + 1, down - 1, down + 1):
        cuts += board.points[diagonal] == -colour
        on_edge |= board.points[diagonal] == EDGE
    return cuts + on_edge < 2
