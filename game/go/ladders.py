"""Reading ladders, which are longer than a small network can see."""

import numpy as np

from game.compiled import Record, compiled, overwrite, record, scratch
from game.go.board import MAX_POINTS, Board, Chain, neighbours, place, trace_chain, try_move

MAX_OPEN_LINES = 32
MAX_ATARIS = 100

# Positions still to be read, each with the chased chain on two liberties.
OpenLines = record(points=(np.int8, (MAX_OPEN_LINES, MAX_POINTS)))


@compiled
def _can_capture_a_chaser(board: Record, chain: Record) -> bool:
    chaser = scratch(Chain)
    colour = board.points[chain.stones[0]]
    for index in range(chain.length):
        for point in neighbours(board, chain.stones[index]):
            if board.points[point] == -colour and trace_chain(board, point, chaser, 2) < 2:
                return True
    return False


@compiled
def _run_from_atari(board: Record, prey: int) -> int:
    """Extend the chain, and return its liberties: 3 if it is out, by that or by a capture."""
    chain = scratch(Chain)
    if trace_chain(board, prey, chain, 2) != 1 or _can_capture_a_chaser(board, chain):
        return 3
    place(board, chain.liberties[0], board.points[prey])
    return trace_chain(board, prey, chain, 3)


@compiled
def is_caught(board: Record, prey: int) -> bool:
    """Whether the chain at `prey`, in atari and to move, dies in a ladder."""
    now, after = scratch(Board), scratch(Board)
    chain, lines = scratch(Chain), scratch(OpenLines)
    overwrite(now, board)
    liberties = _run_from_atari(now, prey)
    if liberties != 2:
        return liberties < 2
    chaser = -board.points[prey]
    waiting = 0
    for _ in range(MAX_ATARIS):
        trace_chain(now, prey, chain, 3)
        for side in range(2):
            if try_move(now, chain.liberties[side], chaser, after, 2) < 2:
                continue
            liberties = _run_from_atari(after, prey)
            if liberties < 2:
                return True
            if liberties == 2 and waiting < MAX_OPEN_LINES:
                for point in range(MAX_POINTS):
                    lines.points[waiting, point] = after.points[point]
                waiting += 1
        if waiting == 0:
            break
        waiting -= 1
        for point in range(MAX_POINTS):
            now.points[point] = lines.points[waiting, point]
    return False


@compiled
def starts_ladder(board: Record, prey: int, atari: int) -> bool:
    """Whether playing `atari`, one of its two liberties, captures the chain at `prey`."""
    after = scratch(Board)
    legal = try_move(board, atari, -board.points[prey], after, 1) > 0
    return legal and is_caught(after, prey)
